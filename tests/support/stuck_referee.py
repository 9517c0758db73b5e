"""Checking why a Klondike position is lost, with nothing but the rules engine."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from solitaire.core.cards import KING, NAMES, SUIT_CARDS, SUIT_OF, find_card, fits_on, label, rank_of
from tests.support.endgames import identity

CARD = r"(?:10|[2-9AJQK])[CDHS]"
RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"


def every_position(start, limit):
    """All that the rules engine can reach, or None if there are more than `limit`."""
    found, pending = {identity(start): start}, [start]
    while pending:
        position = pending.pop()
        for move in position.legal_moves():
            after = position.copy()
            after.apply(move)
            if found.setdefault(identity(after), after) is after:
                pending.append(after)
        if len(found) > limit:
            return None
    return list(found.values())


class Referee:
    """Reads an explanation as a player would, and holds each statement against every position to come."""

    def __init__(self, start, positions):
        self.start, self.positions = start, positions
        self.phrases_checked = Counter()

    def check(self, text):
        opening, *sentences = text.removesuffix(".").split(". ")
        card, pile = re.fullmatch(
            rf"({CARD}) can never leave pile (\d)(?:, whatever is played)?", opening
        ).groups()
        self.card = find_card(card)
        assert self.card in self.pile(self.start, int(pile) - 1) and self.never_moves(self.card)
        for sentence in sentences:
            self.check_sentence(sentence)

    def check_sentence(self, sentence):
        card = self.card
        parents = [other for other in range(52) if fits_on(card, other)]
        if match := re.fullmatch(
            rf"(.*), (?:and so does|and so is|nor can) ({CARD}), which must go home first", sentence
        ):
            self.check_sentence(match[1])
            self.check_lower(match[2], self.of_each(match[1], parents))
        elif sentence.startswith(("Both", "Neither")):
            for parent in parents:
                self.check_phrase(parent, self.of_each(sentence, parents))
        elif match := re.fullmatch(rf"It needs a (\w+ \w+): ({CARD}) (.*), and ({CARD}) (.*)", sentence):
            assert match[1] == self.kind(parents[0]) and sorted(map(find_card, match.group(2, 4))) == parents
            self.check_phrase(find_card(match[2]), match[3])
            self.check_phrase(find_card(match[4]), match[5])
        elif match := re.fullmatch(rf"({CARD}) must go home first, but (.*?)(?: too| either)?", sentence):
            self.check_lower(match[1], match[2])
        elif match := re.fullmatch(
            "It needs an empty pile, and none (can ever be emptied|is empty once it is turned up)", sentence
        ):
            self.phrases_checked[match[1]] += 1
            later = self.positions if "ever" in match[1] else self.with_card_face_up()
            assert rank_of(card) == KING and all(all(position.up) for position in later)
        elif match := re.fullmatch(r"(.*) never moves? either", sentence):
            assert all(self.never_moves(find_card(name)) for name in re.findall(CARD, match[1]))
        elif sentence.startswith("Every unseen card"):
            covers = [find_card(name) for name in re.findall(CARD, sentence)]
            assert all(map(self.never_moves, covers))
            for unseen in self.start.unseen():
                is_out_of_reach = "out of reach" in sentence and self.holds(
                    unseen, "is out of reach in the stock"
                )
                assert is_out_of_reach or any(self.lies_under(unseen, cover) for cover in covers)
        else:
            assert sentence == f"Nor can {label(card)} ever go home"

    def of_each(self, sentence, parents):
        """What a sentence about both cards says of each."""
        kind, phrase = re.fullmatch(r"(?:Both|Neither) (\w+ \w+) (.*)", sentence).groups()
        assert kind in [self.kind(parents[0]) + ending for ending in ("", "s", "es")]
        for plural, singular in [("^lie", "lies"), ("^are", "is"), (" ever ", " never ")]:
            phrase = re.sub(plural, singular, phrase)
        return phrase

    def check_lower(self, name, phrase):
        lower = find_card(name)
        assert lower in SUIT_CARDS[SUIT_OF[self.card]][: rank_of(self.card)]
        assert not any(self.is_home(position, lower) for position in self.positions)
        self.check_phrase(lower, phrase)

    def check_phrase(self, card, phrase):
        phrase = re.sub(r"\bit\b", label(self.card), phrase)
        self.phrases_checked[re.sub(CARD, "X", phrase)] += 1
        assert self.holds(card, phrase), f"{label(card)} {phrase}"

    def holds(self, card, phrase):
        start, positions = self.start, self.positions
        named = [find_card(name) for name in re.findall(CARD, phrase)]
        is_in_stock = card in self.stock(start) and ("waste" not in phrase or card in start.stock.turned)
        match re.sub(CARD, "X", phrase).replace("waste", "stock"):
            case "lies under X":
                return self.lies_under(card, named[0]) and self.never_moves(named[0])
            case "is face down":
                return card in start.unseen() and card not in start.stock.turned
            case "is out of reach in the stock":
                return is_in_stock and all(later.stock.turned[-1:] != [card] for later in positions)
            case "can never be played from the stock":
                return is_in_stock and all(card in self.stock(later) for later in positions)
            case "can never get from the stock to a pile":
                return is_in_stock and not any(self.is_face_up(later, card) for later in positions)
            case "is covered for good by X":
                return all(self.lies_on(later, named[0], card) for later in positions)
            case "is needed for X, which lies above X":
                is_taken = all(self.lies_on(later, named[0], card) for later in self.with_card_face_up())
                return is_taken and named[1] == self.card and self.lies_under(self.card, named[0])
            case "can never move":
                return self.never_moves(card)
            case "can never come down from its foundation":
                return all(self.is_home(later, card) for later in positions)
            case "can never be turned up":
                return all(any(card in down for down in later.down) for later in positions)
            case "can never get there":
                return not any(self.is_home(later, card) for later in positions)
            case "is never free once X is turned up":
                tops = {up[-1] for later in self.with_card_face_up() for up in later.up if up}
                return named == [self.card] and card not in tops
        pytest.fail(f"an unknown phrase: {phrase}")

    def never_moves(self, card):
        pile = next(pile for pile in range(7) if card in self.pile(self.start, pile))
        depth = self.pile(self.start, pile).index(card)
        # Positions that differ only in the order of their piles count as one.
        below = self.pile(self.start, pile)[: depth + 1]
        return all(
            any(self.pile(later, pile)[: depth + 1] == below for pile in range(7)) for later in self.positions
        )

    def lies_under(self, lower, upper):
        piles = [self.pile(self.start, pile) for pile in range(7)]
        return any(upper in pile and lower in pile[: pile.index(upper)] for pile in piles)

    def with_card_face_up(self):
        return [position for position in self.positions if self.is_face_up(position, self.card)]

    @staticmethod
    def kind(card):
        return f"{'red' if NAMES[card][1] in 'DH' else 'black'} {RANK_NAMES.split()[rank_of(card)]}"

    @staticmethod
    def pile(position, pile):
        return position.down[pile] + position.up[pile]

    @staticmethod
    def stock(position):
        return position.stock.face_down + position.stock.turned

    @staticmethod
    def lies_on(position, upper, lower):
        return any((lower, upper) in pairwise(up) for up in position.up)

    @staticmethod
    def is_face_up(position, card):
        return any(card in up for up in position.up)

    @staticmethod
    def is_home(position, card):
        return position.foundations[SUIT_OF[card]] > rank_of(card)
