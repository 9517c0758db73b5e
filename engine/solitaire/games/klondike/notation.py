"""Klondike's moves as people and files write them, and the canonical moves that they stand for.

A file holds canonical moves (`35`) and moves that name a card and its place (`7h5`). A person may also type
shortcuts: `7h`, `f5` and `auto`. docs/notation.md lists them all.
"""

import re
from collections.abc import Container
from functools import cache

from solitaire.core.cards import (
    CARD_PATTERN,
    SUIT_CARDS,
    SUIT_OF,
    SUITS,
    find_card,
    fits_on,
    label,
    rank_of,
    read_card,
    with_suit_letters,
)
from solitaire.core.errors import IllegalMoveError, UnreadableError
from solitaire.core.protocol import MAX_MOVES, TOO_MANY_MOVES
from solitaire.core.text import listed

from . import rules
from .rules import FOUNDATION, GAME_IS_WON, MOVE_NAMES, MOVES, TARGETS, TURN, TURNED, Klondike

# Left as text, so that a plain move doesn't wait for it to be compiled.
_CARD_AND_PLACE = f"(?i)({CARD_PATTERN})-?({CARD_PATTERN}|[0-9]+|f)"
_START, _END = r"(?<![^\s,;])", r"(?![^\s,;=])"
# A move in several words: `3 5`, `w f`, `7h home`, `move 7h onto 8s`. Two cards need a word between them.
_SPELLED_OUT = (
    rf"(?i){_START}(?:move +)?(?:pile +)?(?P<source>{CARD_PATTERN}|[1-7w]|f[cdhs]?) +"
    r"(?P<link>(?:to|on|onto) +)?"
    rf"(?:pile +)?(?P<place>[1-7f]|home|foundation|(?(link){CARD_PATTERN}|(?!))){_END}"
)
_NO_SUCH_PILE = "not a move: the piles are 1 to 7"
_FROM_A_FOUNDATION = {f"f{dash}{pile + 1}": pile for pile in range(7) for dash in ("", "-")}


class TypedKlondike(Klondike):
    """The position of a game in play, which takes every form of move."""

    __slots__ = ()

    def canonical_move(self, word: str) -> str:
        return move_naming_card(self, word)

    def interpret(self, word: str) -> list[str] | None:
        word = with_suit_letters(word).lower()
        card = find_card(word)
        card_and_place = _card_and_place(word) if _names_card_and_place(word) else None
        if card is None and card_and_place is None and word != "auto" and word not in _FROM_A_FOUNDATION:
            return None
        if self.total == 52:
            raise IllegalMoveError(GAME_IS_WON)
        if card is not None:
            return [_move_of_card(self, card)]
        if card_and_place:
            return [_move_to_place(self, *card_and_place)]
        if word == "auto":
            return auto_moves(self)
        return [_move_from_foundation(self, _FROM_A_FOUNDATION[word])]

    def depends_on_unseen(self, word: str, earlier: Klondike) -> bool:
        newly_shown = set(earlier.unseen()).difference(self.unseen())
        if not newly_shown:
            return False
        try:
            source, target = MOVES[read_move(word)[0]]
        except (UnreadableError, KeyError):
            # A shortcut looks at all the piles.
            return True
        if source == target:
            return False
        onto = self.up[target][-1:] if target < TURNED else []
        return not newly_shown.isdisjoint(self.cards_at(source) + onto)

    def ways_to_type(self, move: str) -> list[str]:
        if move == TURN:
            return [move]
        _, target = MOVES[move]
        is_onto_a_card = target != FOUNDATION and self.up[target]
        place = label(self.up[target][-1]) if is_onto_a_card else move[-1]
        return [f"{label(self.moved_card(move))}{place}".lower(), move]

    def in_notation(self, line: str) -> str:
        line = re.sub(rf"(?i){_START}(?:draw|turn|deal){_END}", TURN, line)
        return re.sub(_SPELLED_OUT, _as_one_word, line)

    def are_one_move(self, words: list[str]) -> bool:
        if len(words) != 2:
            return False
        card, under = map(find_card, words)
        if card is None or under is None:
            return False
        if fits_on(card, under):
            # A card that lies on the other already can only be leaving it.
            return any(under in up and card not in up for up in self.up)
        is_next_in_suit = SUIT_OF[card] == SUIT_OF[under] and rank_of(card) == rank_of(under) + 1
        return is_next_in_suit and self.fits_foundation(card)

    def routine_move(self) -> str | None:
        return TURN if self.stock.can_turn() else None

    def finishing_moves(self) -> list[str]:
        """With every card seen: a win that needs no move between piles. Empty if none is found."""
        if self.unseen() or self.has_unknown_cards():
            return []
        wins = []
        # A turned card scores more by way of a pile, but playing it changes which cards come up later.
        for by_way_of_piles in (True, False):
            end, moves = self.copy(), list[str]()
            while step := _next_finishing_moves(end, by_way_of_piles):
                end.apply_all(step, moves)
            if end.status() == "won":
                wins.append((end.score, -len(moves), moves))
        _, _, best = max(wins, default=(0, 0, []))
        return best


# Reading a word


def read_move(word: str) -> list[str]:
    """The moves of one word of a file. A move that names its card is left for the position to resolve."""
    move = with_suit_letters(word).lower()
    if _names_card_and_place(move):
        _card_and_place(move)  # Refuses a pile that doesn't exist.
        return [move]
    has_dash = len(move) > 2 and move[-2] == "-"
    if has_dash:
        move = move[:-2] + move[-1]
    if move in MOVES:
        return [move]
    if set(move) == {TURN} and not has_dash:
        if len(move) > MAX_MOVES:
            raise UnreadableError(TOO_MANY_MOVES)
        return [TURN] * len(move)
    if re.fullmatch(r"[w0-9][f0-9]", move):
        raise UnreadableError(_NO_SUCH_PILE)
    if re.fullmatch(f"auto|f[1-7]|{CARD_PATTERN}", move, re.IGNORECASE):
        raise UnreadableError(
            "that shortcut can only be typed: a file needs the move itself, like 35, wf or 7h5"
        )
    raise UnreadableError("not a move: moves look like d, w3, wf, 35, 3f or fh5")


def _as_one_word(move: re.Match[str]) -> str:
    place = move["place"].lower()
    return move["source"] + ("f" if place in ("home", "foundation") else place)


def _names_card_and_place(word: str) -> bool:
    return len(word) >= len("7h5") and re.fullmatch(_CARD_AND_PLACE, word) is not None


@cache
def _card_and_place(word: str) -> tuple[int, str]:
    """Split a word like `7h5`. The place is `f`, a pile's number or a card's name."""
    card, place = re.findall(_CARD_AND_PLACE, word)[0]
    if place.isdigit() and place not in TARGETS:
        raise UnreadableError(_NO_SUCH_PILE)
    return read_card(card), place


# A typed move that names a card. No refusal here gives away where an unseen card lies.


def _move_of_card(position: Klondike, card: int) -> str:
    """A bare name, like `7h`: to the foundation, or else to the leftmost pile that takes the card."""
    name = label(card)
    if position.is_home(card):
        example = f"f{SUITS[SUIT_OF[card]].lower()}5"
        raise IllegalMoveError(f"{name} is on its foundation: a move like {example} brings the top card down")
    source = _source_of(position, card)
    is_on_top = position.cards_at(source)[-1] == card
    if is_on_top and position.fits_foundation(card):
        return MOVE_NAMES[source, FOUNDATION]
    if piles := position.piles_taking(card):
        return MOVE_NAMES[source, piles[0]]
    needed = rules.foundation_needs(position, card)
    obstacle = f"its foundation needs {needed}" if is_on_top else "it is covered"
    raise IllegalMoveError(f"{name} has nowhere to go: no pile takes it, and {obstacle}")


def _move_to_place(position: Klondike, card: int, place: str) -> str:
    """`place` is `f`, a pile's number or a card's name."""
    source = _source_of(position, card)
    target = TARGETS[place] if place in TARGETS else _target_under(position, card, read_card(place))
    if target == FOUNDATION:
        if source >= FOUNDATION:
            raise IllegalMoveError(f"{label(card)} is on its foundation already")
        if (top := position.cards_at(source)[-1]) != card:
            raise IllegalMoveError(f"{label(card)} can't go to its foundation: {label(top)} covers it")
    elif source == target:
        raise IllegalMoveError(f"{label(card)} is in pile {target + 1} already")
    elif target not in position.piles_taking(card):
        # Checked here, because a move between these two piles might be legal for another card of the run.
        raise IllegalMoveError(rules.why_not_on_pile([card], position.up[target], target))
    return MOVE_NAMES[source, target]


def _source_of(position: Klondike, card: int) -> int:
    """Where a card can be played from. The refusal is the same for every card that is out of sight."""
    for source in range(FOUNDATION + len(SUITS)):
        cards = position.cards_at(source)
        if card in (cards if source < TURNED else cards[-1:]):
            return source
    if card in position.stock.visible():
        raise IllegalMoveError(f"{label(card)} must wait: {label(position.stock.turned[-1])} is played first")
    if position.is_home(card):
        raise IllegalMoveError(f"{label(card)} is on its foundation, where only the top card can move")
    raise IllegalMoveError("that card is neither face up on a pile nor the playable turned card")


def _target_under(position: Klondike, card: int, under: int) -> int:
    if under == card:
        raise IllegalMoveError("a card can't go on itself")
    for pile, up in enumerate(position.up):
        if under in up:
            if under != up[-1] and card not in up:
                raise IllegalMoveError(f"{label(card)} can't go on {label(under)}: {label(up[-1])} covers it")
            return pile
    if not position.is_home(under):
        raise IllegalMoveError(f"{label(card)} can't go on that card, which is not face up on a pile")
    if SUIT_OF[under] != SUIT_OF[card] or rank_of(under) + 1 != rank_of(card):
        raise IllegalMoveError(f"{label(card)} can't go on {label(under)}, which is on its foundation")
    return FOUNDATION


def _move_from_foundation(position: Klondike, pile: int) -> str:
    fitting = {
        MOVE_NAMES[FOUNDATION + suit, pile]: label(SUIT_CARDS[suit][height - 1])
        for suit, height in enumerate(position.foundations)
        if height and pile in position.piles_taking(SUIT_CARDS[suit][height - 1])
    }
    if not fitting:
        raise IllegalMoveError(f"no foundation's top card fits pile {pile + 1}")
    if len(fitting) > 1:
        raise IllegalMoveError(
            f"{listed(fitting.values(), 'and')} fit pile {pile + 1}: say {listed(fitting)}"
        )
    return next(iter(fitting))


# A replay's move that names a card. A replay holds its whole deal, so these refusals tell all that may help.


def move_naming_card(position: Klondike, word: str, unknown: Container[int] = ()) -> str:
    """The legal move that takes this very card there. `unknown` cards have not been named at the table."""
    if position.total == 52:
        raise IllegalMoveError(GAME_IS_WON)
    card, place = _card_and_place(word)
    try:
        move = _move_to_place(position, card, place)
        if MOVES[move][1] == FOUNDATION and not position.fits_foundation(card):
            raise IllegalMoveError(rules.why_illegal(position, move))
        return move
    except IllegalMoveError as error:
        reason = error.message
    if where := _hiding_place(position, card, unknown):
        reason = f"{label(card)} can't move: it {where}"
    elif (under := find_card(place)) is not None and (where := _hiding_place(position, under, unknown)):
        reason = f"{label(card)} can't go on {label(under)}, which {where}"
        if tops := [
            label(position.up[pile][-1]) for pile in position.piles_taking(card) if position.up[pile]
        ]:
            reason += f". It fits on {listed(tops)}"
    if fitting := _cards_that_can_go(position, place):
        reason += f". {listed(map(label, fitting))} can go there"
    raise IllegalMoveError(reason)


def _hiding_place(position: Klondike, card: int, unknown: Container[int]) -> str | None:
    """Where a card is and what lies on top there, unless the card is face up on the table."""
    if card in unknown:
        return "has not been named yet"
    for pile, down in enumerate(position.down):
        if card in down:
            return f"is face down in pile {pile + 1}, under {label(position.up[pile][0])}"
    stock = position.stock
    playable = (
        f"the playable turned card is {label(stock.turned[-1])}" if stock.turned else "no card is turned"
    )
    if card in stock.face_down:
        return f"is in the stock, and {playable}"
    if card in stock.turned[:-1]:
        return f"is among the turned cards, but {playable}"
    return None


def _cards_that_can_go(position: Klondike, place: str) -> list[int]:
    piles_by_top = {up[-1]: pile for pile, up in enumerate(position.up) if up}
    target = TARGETS[place] if place in TARGETS else piles_by_top.get(read_card(place))
    return [position.moved_card(move) for move in position.legal_moves() if MOVES[move][1] == target]


# Moves that take no thought


def auto_moves(position: Klondike) -> list[str]:
    """Send home every card that is safe there, lowest first."""
    position = position.copy()
    # At draw 2 or 3, taking a turned card changes which cards come up later.
    sources = range(TURNED + 1 if position.rules.draw == 1 else TURNED)
    moves: list[str] = []
    while True:
        tops = sorted((cards[-1], source) for source in sources if (cards := position.cards_at(source)))
        # With only face-up piles left, the lowest card of all is on top and safe, so this ends the game.
        for card, source in tops:
            if position.fits_foundation(card) and is_safe_on_foundation(position, card):
                moves.append(position.apply(MOVE_NAMES[source, FOUNDATION]))
                break
        else:
            return moves


def is_safe_on_foundation(position: Klondike, card: int) -> bool:
    """Whether no pile can need this card any more (Blake and Gent's rule; see docs/internals/solver.md)."""
    clubs, diamonds, hearts, spades = position.foundations
    suit, rank = SUIT_OF[card], rank_of(card)
    other_colour = min(diamonds, hearts) if SUITS[suit] in "CS" else min(clubs, spades)
    same_colour = (spades, hearts, diamonds, clubs)[suit]
    return rank <= other_colour + 1 and rank <= same_colour + 2


def _next_finishing_moves(position: Klondike, by_way_of_piles: bool) -> list[str]:
    stock = position.stock
    if not (stock.face_down or stock.turned):
        return auto_moves(position)
    if stock.turned and (move := _play_turned_card(position, stock.turned[-1], by_way_of_piles)):
        return [move]
    for pile, up in enumerate(position.up):
        if up and position.fits_foundation(up[-1]):
            return [MOVE_NAMES[pile, FOUNDATION]]
    for card, turns in stock.reachable():
        if move := _play_turned_card(position, card, by_way_of_piles):
            return [*[TURN] * turns, move]
    return []


def _play_turned_card(position: Klondike, turned_card: int, by_way_of_piles: bool) -> str | None:
    if by_way_of_piles and (piles := position.piles_taking(turned_card)):
        return MOVE_NAMES[TURNED, piles[0]]
    return MOVE_NAMES[TURNED, FOUNDATION] if position.fits_foundation(turned_card) else None
