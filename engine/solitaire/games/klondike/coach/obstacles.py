"""A play card by card, and the step at which it fails once another play has been made."""

from typing import NamedTuple

from ..rules import FOUNDATION, MOVES, TURN, TURNED, Klondike
from .move_facts import turns_up_card

# Enough to bring a cycle round twice.
_MOST_TURNS = 50


class Step(NamedTuple):
    """A card's move. `onto` is the card that it lands on, and None for a foundation or an empty pile."""

    before: Klondike
    move: str
    card: int
    onto: int | None

    @property
    def goes_home(self) -> bool:
        return MOVES[self.move][1] == FOUNDATION

    @property
    def turns_up_card(self) -> bool:
        return turns_up_card(self.before, self.move)


class Play:
    def __init__(self, start: Klondike, moves: list[str]) -> None:
        self.moves, self.steps, self.end = moves, list[Step](), start.copy()
        for move in moves:
            if move != TURN:
                target = MOVES[move][1]
                pile = [] if target == FOUNDATION else self.end.up[target]
                card = self.end.moved_card(move)
                self.steps.append(Step(self.end.copy(), move, card, pile[-1] if pile else None))
            self.end.apply(move)
        self.cards = [step.card for step in self.steps]
        self.stock_cards = [step.card for step in self.steps if MOVES[step.move][0] == TURNED]

    def step_of(self, card: int) -> Step | None:
        return next((step for step in self.steps if step.card == card), None)


class Attempt(NamedTuple):
    """The positions that an attempt can end in or, if there are none, the step that is `blocked`."""

    ends: list[Klondike]
    blocked: Step | None = None
    # Whether that is because turning no longer brings up its card.
    is_out_of_reach: bool = False


def attempt_after(played: Play, better: Play, unseen: set[int]) -> Attempt:
    """Try to make the better play's steps, once the worse play has been made."""
    # A cycle can offer a card at two points, which leave it differently, so each way is followed.
    positions = [played.end]
    for step in better.steps:
        ours = played.step_of(step.card)
        if ours and (ours.goes_home or not step.goes_home):
            continue
        if (
            step.card in better.stock_cards
            and step.card not in played.cards
            and step == better.step_of(step.card)
        ):
            positions = _turned_to(positions, step.card)
            if not positions:
                return Attempt([], step, is_out_of_reach=True)
        move = _same_move(positions[0], step, unseen)
        if move is None:
            return Attempt([], step)
        positions = [position.after([move]) for position in positions]
    return Attempt(positions)


def _turned_to(positions: list[Klondike], card: int) -> list[Klondike]:
    """Each way that the stock can stand with this card playable, after turning alone."""
    found: dict[tuple[int, ...], Klondike] = {}
    for position in map(Klondike.copy_of, positions):
        stock = position.stock
        for _ in range(_MOST_TURNS):
            if stock.turned[-1:] == [card]:
                found.setdefault((len(stock.turned), *stock.face_down), position.copy())
            if not stock.can_turn():
                break
            stock.turn()
    return list(found.values())


def _same_move(position: Klondike, step: Step, unseen: set[int]) -> str | None:
    """The legal move that takes the step's card home or to a pile, as the step does."""
    targets = [FOUNDATION] if step.goes_home else seen_places(position, step.card, unseen)
    targets.sort(key=lambda target: target != MOVES[step.move][1])
    legal = [
        move for move in position.legal_moves() if move != TURN and position.moved_card(move) == step.card
    ]
    return next((move for target in targets for move in legal if MOVES[move][1] == target), None)


def seen_places(position: Klondike, card: int, unseen: set[int]) -> list[int]:
    """A card that has only just been turned up is no place, since the player could not count on it."""
    return [pile for pile in position.piles_taking(card) if unseen.isdisjoint(position.up[pile][-1:])]


def card_under(step: Step) -> int | None:
    """The face-up card that the step uncovers in its pile."""
    source = MOVES[step.move][0]
    run = step.before.up[source] if source < TURNED else [step.card]
    return run[run.index(step.card) - 1] if run[0] != step.card else None
