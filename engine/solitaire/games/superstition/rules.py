"""The rules of Superstition: its moves, its position, and what a player remembers."""

import copy
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal, Self

from solitaire.core.cards import DECK, NAMES, NUMBERS, SUIT_CARDS, WORD, label, names, rank_of
from solitaire.core.deal import shuffled
from solitaire.core.errors import IllegalMoveError, ScorePart, UnreadableError
from solitaire.core.protocol import Position, Status, View

if TYPE_CHECKING:
    from solitaire.core.observation import Observation

# The twos to the sevens.
CARDS = DECK[4:28]
ROUNDS = 3
HAND_SIZE = 10
PLACES = range(4)
FATAL_TURNS = 2
_EVENTS_BY_POINTS = {3: "equal Fate", 1: "higher Fate", 0: "lower Fate"}


def points_for(fate_rank: int, component_rank: int) -> int:
    if fate_rank == component_rank:
        return 3
    return 1 if fate_rank > component_rank else 0


# Moves

PLACEMENTS = ("1", "2", "3", "4")
DIRECTIONS = ("north", "east", "south", "west")
_PLACEMENT_WORDS = dict(zip(DIRECTIONS, PLACEMENTS, strict=True))


def discard_move(places: Iterable[int]) -> str:
    digits = "".join(PLACEMENTS[place] for place in sorted(places))
    return f"x{digits}" if digits else "k"


# Every canonical discard, with the places (0 to 3) that it names.
DISCARDS = {discard_move(places): places for size in range(5) for places in combinations(range(4), size)}


def read_move(word: str) -> list[str]:
    move = word.lower()
    if move.startswith("x") and len(move) <= 5:
        move = "x" + "".join(sorted(move[1:]))
    if move in PLACEMENTS or move in DISCARDS:
        return [move]
    if move.isdigit() and len(move) > 1:
        raise UnreadableError("not a move: put a space between placements, like 2 4 1 3")
    raise UnreadableError("not a move: 1 to 4 places the Fate, k keeps the pairs, x13 discards pairs 1 and 3")


# The position


class Superstition(Position):
    """`deck` and `hand` are top first. While placing, the Hand's first card is the Fate on show."""

    def __init__(self, seed: str, shuffles: Sequence[Sequence[int]] = ()) -> None:
        """`shuffles`, an order of all cards for each round, takes the place of the seed."""
        self.seed, self._shuffles = seed, shuffles
        self.deck = self.shuffled(CARDS, 1)
        # The Components and the Fates of each earlier round, by place.
        self.earlier_rounds: tuple[tuple[list[int], dict[int, int]], ...] = ()
        self.hand: list[int] = []
        self.discarded: list[int] = []
        # The cards that the player knows were in the Hand when this round began.
        self.kept: list[int] = []
        # How often each ace has turned.
        self.turns = [0, 0, 0, 0]
        self.score = 0
        self.round = 0
        self._begin_round()

    def shuffled(self, cards: Iterable[int], number: int) -> list[int]:
        if self._shuffles:
            return sorted(cards, key=self._shuffles[number - 1].index)
        return shuffled(cards, self.seed, number)

    def _begin_round(self) -> None:
        self.round += 1
        drawn = HAND_SIZE - len(self.hand)
        hand = self.shuffled(self.hand + self.deck[:drawn], self.round)
        self.deck = self.deck[drawn:]
        self.components, self.hand = hand[:4], hand[4:]
        self.fates: dict[int, int] = {}
        self.points: list[int] = []
        self.phase: Literal["place", "discard", "over"] = "place"

    def copy(self) -> Self:
        other = copy.copy(self)
        # The other lists are replaced, never changed.
        other.hand, other.fates, other.turns = self.hand.copy(), self.fates.copy(), self.turns.copy()
        return other

    def apply(self, move: str) -> str:
        if self.phase == "over":
            raise IllegalMoveError("the game is over, so there are no more moves")
        return self._discard(DISCARDS[move]) if move in DISCARDS else self._place(PLACEMENTS.index(move))

    def _place(self, place: int) -> str:
        if self.phase != "place":
            raise IllegalMoveError(
                "all four Fates are placed: keep the pairs with k, or discard some, like x13"
            )
        if place in self.fates:
            raise IllegalMoveError(
                f"{label(self.hand[0])} can't go on Component {place + 1}: "
                f"it already has its Fate, {label(self.fates[place])}"
            )
        self.fates[place] = self.hand.pop(0)
        if len(self.fates) == len(PLACES):
            self._score_round()
        return PLACEMENTS[place]

    def _score_round(self) -> None:
        self.points = [points_for(rank_of(self.fates[at]), rank_of(self.components[at])) for at in PLACES]
        self.score += sum(self.points)
        for place in PLACES:
            if not self.points[place]:
                self.turns[place] += 1
        self.phase = "over" if self.round == ROUNDS or FATAL_TURNS in self.turns else "discard"

    def _discard(self, named: tuple[int, ...]) -> str:
        if self.phase != "discard":
            raise IllegalMoveError(
                f"discards come after the fourth Fate: first place {label(self.hand[0])} on a free Component"
            )
        move = discard_move(place for place in named if self.points[place])
        self.kept = self.kept_in_hand()
        for place in PLACES:
            pair = [self.components[place], self.fates[place]]
            if self.points[place] and place not in named:
                self.hand += pair
                self.kept += pair
            else:
                self.discarded = self.discarded + pair
        self.earlier_rounds += ((self.components, self.fates),)
        self._begin_round()
        return move

    def score_parts(self) -> list[ScorePart]:
        earlier = [
            points_for(rank_of(fates[at]), rank_of(components[at]))
            for components, fates in self.earlier_rounds
            for at in PLACES
        ]
        return [
            ScorePart(event=event, count=count, points=count * points)
            for points, event in _EVENTS_BY_POINTS.items()
            if (count := (earlier + self.points).count(points))
        ]

    def shown_fate(self) -> int | None:
        return self.hand[0] if self.phase == "place" else None

    def face_down_hand(self) -> list[int]:
        return self.hand[1:] if self.phase == "place" else self.hand

    def kept_in_hand(self) -> list[int]:
        return sorted(set(self.kept).intersection(self.face_down_hand()))

    def legal_moves(self) -> list[str]:
        if self.phase == "place":
            return [PLACEMENTS[place] for place in PLACES if place not in self.fates]
        if self.phase == "discard":
            return [move for move, named in DISCARDS.items() if all(self.points[place] for place in named)]
        return []

    def in_notation(self, line: str) -> str:
        """`x 3 4`, `discard 3 and 4` and `keep 1 2` are all `x34`, and `north` is `1`."""
        words = re.findall(r"[a-z]+|[^\s,;]", line.lower().partition("=")[0])
        verb, *rest = [word for word in words if word not in ("and", "pair", "pairs")] or [""]
        digits = PLACEMENTS if rest == ["all"] else [_PLACEMENT_WORDS.get(word, word) for word in rest]
        if not set(digits) <= set(PLACEMENTS):
            return line
        named = {PLACEMENTS.index(digit) for digit in digits}
        # `x3 4` and `k 1` are left alone, since each is also a discard and then a placement.
        is_one_word = len(WORD.findall(line.partition("=")[0])) == 1
        if verb in _PLACEMENT_WORDS and not rest:
            move = _PLACEMENT_WORDS[verb]
        elif verb == "keep" or (verb == "k" and (is_one_word or rest == ["all"])):
            move = discard_move(set(PLACES) - named if named else ())
        elif named and len(named) == len(digits) and re.match(r"(?i)\s*(discard|x[\s,;])", line):
            move = discard_move(named)
        else:
            return line
        return move + "".join(line.partition("=")[1:])

    def are_one_move(self, words: list[str]) -> bool:
        """Nobody places a Fate before seeing it, so `x3 4` is `x34`."""
        move = "".join(words).lower()
        return re.fullmatch("x[1-4]+", move) is not None and len(set(move)) == len(move)

    def example_moves(self) -> list[str]:
        """First those that score the most."""
        moves, fate = self.legal_moves(), self.shown_fate()
        if fate is None:
            return moves
        ranks = dict(zip(PLACEMENTS, map(rank_of, self.components), strict=True))
        return sorted(moves, key=lambda move: -points_for(rank_of(fate), ranks[move]))

    def status(self) -> Status:
        if self.phase != "over":
            return "playing"
        return "lost" if FATAL_TURNS in self.turns else "complete"

    def unseen(self) -> list[int]:
        return self.face_down_hand() + self.deck

    def depends_on_unseen(self, word: str, earlier: "Superstition") -> bool:
        # Only the second round's score can end the game early.
        if self.round == 2 and self.points and (earlier.round == 1 or len(earlier.fates) < len(PLACES) - 1):
            return True
        # After a shuffle, a refusal would tell which of the kept cards comes next.
        is_shuffled = self.round > earlier.round and self.phase == "place"
        return is_shuffled and word not in self.legal_moves()

    def view(self, show_hidden: bool = False) -> dict[str, Any]:
        fate = self.shown_fate()
        view: dict[str, Any] = {
            "round": self.round,
            "phase": self.phase,
            "places": [
                {
                    "ace": NAMES[SUIT_CARDS[place][0]],
                    "turns": self.turns[place],
                    "component": NAMES[self.components[place]],
                    "fate": NAMES[self.fates[place]] if place in self.fates else None,
                    "points": self.points[place] if self.points else None,
                }
                for place in PLACES
            ],
            "fate": None if fate is None else NAMES[fate],
            "kept": names(sorted(self.kept)),
            "kept_in_hand": names(self.kept_in_hand()),
            "hand": len(self.face_down_hand()),
            "deck": len(self.deck),
        }
        if show_hidden:
            view["hidden"] = {"hand": names(self.face_down_hand()), "deck": names(self.deck)}
        return view


# What a player remembers beside what is on show, and shuffles that agree with it


def seen(position: Superstition) -> View:
    rounds = [
        {"components": names(components), "fates": names(fates[place] for place in PLACES)}
        for components, fates in position.earlier_rounds
    ]
    return {"discarded": names(position.discarded), "rounds": rounds}


def sampled_shuffles(observation: "Observation", seed: str) -> tuple[tuple[int, ...], ...]:
    """Each round's shuffle begins with the cards that it showed, and goes on at random."""
    shown = list(_shown_by_round(observation))
    # Shuffle 1 also orders the Deck, which has to give up each card by the round that first showed it.
    shown[0] = [card for cards in shown for card in cards]
    shown += [[]] * (ROUNDS - len(shown))
    return tuple(
        tuple(dict.fromkeys([*cards, *shuffled(CARDS, seed, number)]))
        for number, cards in enumerate(shown, start=1)
    )


def _shown_by_round(observation: "Observation") -> Iterator[list[int]]:
    """The Components, and then the Fates in the order in which they came."""
    board = observation.board
    rounds: list[tuple[list[str], Sequence[str | None]]] = [
        (earlier["components"], earlier["fates"]) for earlier in observation.seen["rounds"]
    ]
    places = board["places"]
    rounds.append(([place["component"] for place in places], [place["fate"] for place in places]))
    chosen = [PLACEMENTS.index(move) for move in observation.moves if move in PLACEMENTS]
    for index, (components, fates) in enumerate(rounds):
        placed = [fates[place] for place in chosen[len(PLACES) * index :][: len(PLACES)]]
        on_show = board["fate"] if index == len(rounds) - 1 else None
        yield [NUMBERS[name] for name in (*components, *placed, on_show) if name]
