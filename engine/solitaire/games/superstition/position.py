"""The Superstition rules engine."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

from solitaire.core.cards import DECK, NAMES, SUIT_CARDS, label, names, rank_of
from solitaire.core.errors import IllegalMoveError, ScorePart
from solitaire.core.protocol import Position, Status
from solitaire.core.shuffle import shuffled

from .notation import DISCARDS, PLACEMENTS, discard_move

CARDS = DECK[4:28]
ROUNDS = 3
HAND_SIZE = 10
PLACES = range(4)
FATAL_TURNS = 2
_EVENTS_BY_POINTS = {3: "equal Fate", 1: "higher Fate", 0: "lower Fate"}


def points_for(fate_rank: int, component_rank: int) -> int:
    return 3 if fate_rank == component_rank else int(fate_rank > component_rank)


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
        twin = copy.copy(self)
        # The other lists are replaced, never changed.
        twin.hand, twin.fates, twin.turns = self.hand.copy(), self.fates.copy(), self.turns.copy()
        return twin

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
            self.turns[place] += not self.points[place]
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
