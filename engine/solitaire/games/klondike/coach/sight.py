"""What the player has seen, as positions that the coach can compute with, and facts about moves."""

from functools import lru_cache
from typing import NamedTuple

from solitaire.core.advice import DIGITS, Measure
from solitaire.core.cards import DECK, KING, NUMBERS, rank_of
from solitaire.core.observation import Observation

from ..notation import is_safe_on_foundation
from ..real_cards.table import TabletopKlondike
from ..real_cards.text import read_position
from ..rules import FOUNDATION, MOVES, TURN, TURNED, Klondike, Rules
from ..scoring import VEGAS, standard

# With fewer passes than this in hand, each one counts.
_PASSES_TO_SPARE = 5


class Milestones(NamedTuple):
    """The numbers of the last move that showed a new card, and of the last lasting move. 0 is none."""

    last_new_card: int
    last_lasting_move: int


class KlondikeSight(NamedTuple):
    """An observation. Its positions fill the unseen places with the unseen cards, in a fixed order.

    Those cards are called stand-ins.
    """

    rules: Rules
    # The cards in dealing order, with None for each one that was never shown.
    deck: tuple[int | None, ...]
    # In a game that did not begin with a fresh deal, the text of its start takes the place of `deck`.
    start_text: str | None
    moves: tuple[str, ...]

    @classmethod
    def of(cls, observation: Observation) -> "KlondikeSight":
        known = observation.to_dict()
        seen = known["seen"]
        deck = tuple(None if name is None else NUMBERS[name] for name in seen["deck"] or ())
        return cls(Rules.from_values(known["rules"]), deck, seen.get("start"), tuple(known["moves"]))

    def start(self) -> Klondike:
        """The position before the first move. Every position of the coach's comes from here."""
        if self.start_text is not None:
            position = TabletopKlondike(read_position(self.start_text).arrangement, self.rules)
            # The stand-ins stay unseen, but count as named, so that moves may show them.
            position.unknown = frozenset()
            return position
        stand_ins = iter(sorted(set(DECK).difference(self.deck)))
        return Klondike([next(stand_ins) if card is None else card for card in self.deck], self.rules)

    def position(self) -> Klondike:
        return _replayed(self)[0].copy()

    def position_to_plan_from(self) -> Klondike:
        """Under any scoring but Vegas, the coach plays just as it does under `standard`."""
        if self.rules.scoring == VEGAS:
            return self.position()
        return self._replace(rules=self.rules._replace(scoring=standard(self.rules.draw))).position()

    def milestones(self) -> Milestones:
        return _replayed(self)[1]

    def rewound_to(self, move_count: int) -> "KlondikeSight":
        """An earlier sight. No move since then may have shown a new card."""
        return self._replace(moves=self.moves[:move_count])

    def followed_by(self, moves: list[str]) -> "KlondikeSight":
        """A later sight. None of these moves may show a new card."""
        return self._replace(moves=(*self.moves, *moves))


@lru_cache(maxsize=32)
def _replayed(sight: KlondikeSight) -> tuple[Klondike, Milestones]:
    position = sight.start()
    last_new_card = last_lasting_move = 0
    for number, move in enumerate(sight.moves, start=1):
        if is_lasting(position, move):
            last_lasting_move = number
            if shows_new_card(position, move):
                last_new_card = number
        position.apply(move)
    return position, Milestones(last_new_card, last_lasting_move)


def position_after(start: Klondike, moves: list[str]) -> Klondike:
    position = start.copy()
    position.apply_all(moves, [])
    return position


def is_lasting(position: Klondike, move: str) -> bool:
    """Whether no move can reverse this one: it changes the stock, or takes a card from where it was dealt."""
    source, _ = MOVES[move]
    if move == TURN or source == TURNED:
        return True
    if not _moves_whole_run(position, move):
        return False
    # A king at the bottom of a pile can always go back to the place that it left.
    return bool(position.down[source]) or rank_of(position.up[source][0]) != KING


def may_lose_wins(position: Klondike, move: str) -> bool:
    """False for a move that can be reversed or is known to be safe, and for a turn that passes nothing by."""
    stock, rules = position.stock, position.rules
    if move != TURN:
        # At draw 2 or 3, taking a turned card changes which cards come up later.
        leaves_stock_alone = MOVES[move][0] != TURNED or rules.draw == 1
        return is_lasting(position, move) and not (leaves_stock_alone and is_safe_card_home(position, move))
    cards_left = len(stock.face_down) + len(stock.turned)
    # Playing a card takes at most one new pass, so more spare passes than cards can't run out.
    if rules.passes is not None and rules.passes - stock.pass_number <= cards_left:
        return True
    return not turn_keeps_the_order(position)


def turn_keeps_the_order(position: Klondike) -> bool:
    """Whether turning on comes round to the same place. It doesn't if a card was played from this group."""
    stock, draw = position.stock, position.rules.draw
    if position.rules.cycle:
        return not 0 < len(stock.turned) < min(draw, len(stock.face_down) + len(stock.turned))
    return not stock.face_down or len(stock.turned) % draw == 0


def shows_new_card(position: Klondike, move: str) -> bool:
    source, _ = MOVES[move]
    if move != TURN and source != TURNED:
        return turns_up_card(position, move)
    if type(position) is TabletopKlondike:
        # Here unseen cards can lie anywhere in the stock and the waste.
        return not position.unseen_stock.isdisjoint(position.cards_shown_by(move))
    return move == TURN and position.stock.never_turned > 0


def up_to_first_commitment(start: Klondike, line: list[str]) -> list[str]:
    """The line up to its first real decision: turns, safe cards home and reversible moves are none."""
    position = start.copy()
    for length, move in enumerate(line, start=1):
        if move != TURN and is_lasting(position, move) and not is_safe_card_home(position, move):
            return line[:length]
        position.apply(move)
    return line


def is_safe_card_home(position: Klondike, move: str) -> bool:
    return MOVES[move][1] == FOUNDATION and is_safe_on_foundation(position, moved_card(position, move))


def comes_down(move: str) -> bool:
    """Whether it takes a card off a foundation."""
    return move != TURN and MOVES[move][0] >= FOUNDATION


def turns_up_card(position: Klondike, move: str) -> bool:
    source, _ = MOVES[move]
    return move != TURN and _moves_whole_run(position, move) and bool(position.down[source])


def has_unseen_stock(position: Klondike) -> bool:
    """Whether the stock or the waste holds a card that was never shown."""
    return len(position.unseen()) > sum(map(len, position.down))


def has_passes_to_spare(position: Klondike) -> bool:
    passes = position.rules.passes
    return passes is None or passes - position.stock.pass_number >= _PASSES_TO_SPARE


def is_played_for_cards_home(position: Klondike) -> bool:
    return position.rules.scoring == VEGAS


def moved_card(position: Klondike, move: str) -> int:
    """The card that a move other than a turn picks up. Of a run, it is the highest."""
    source, target = MOVES[move]
    cards = position.cards_at(source)
    return cards[-position.movable(cards, source, target)]


def _moves_whole_run(position: Klondike, move: str) -> bool:
    source, _ = MOVES[move]
    return source < TURNED and moved_card(position, move) == position.up[source][0]


# A worth runs from 0 to 1 under any rules. A figure is what the player is shown.


def measure_of(position: Klondike) -> Measure:
    return "expected_score" if is_played_for_cards_home(position) else "win_chance"


def figure_of(worth: float, position: Klondike) -> float:
    start = position.rules.scoring.start if is_played_for_cards_home(position) else 0
    return round(start + loss_of(worth, position), DIGITS)


def loss_of(worth_lost: float, position: Klondike) -> float:
    scale = len(DECK) * position.rules.scoring.pile_to_foundation if is_played_for_cards_home(position) else 1
    return round(scale * worth_lost, DIGITS)
