"""Plans: runs of exits and turns that end where the player next sees a new card."""

from typing import NamedTuple

from solitaire.core.cards import DECK

from ...notation import TURN
from ...position import Klondike
from ...solver.packing import NO_CARD, Exit, State, encode
from ...solver.steering import steps_to, steps_to_new_high
from ..layouts import unseen_cards
from ..lookahead.net import Net
from ..lookahead.plan_finder import PlanFinder
from ..lookahead.successors import Successors
from ..lookahead.weights import trained_weights
from ..sight import is_played_for_cards_home


class Plan(NamedTuple):
    """`shown` is the mask of the stand-ins that it ends by showing. It is 0 if none is within reach."""

    exits: tuple[Exit, ...]
    state: State
    shown: int = 0

    def followed_by(self, card: int, state: State, shown: int) -> "Plan":
        return Plan((*self.exits, Exit.leading_to(card, state)), state, shown)

    @property
    def ends_in_turn(self) -> bool:
        return bool(self.exits) and self.exits[-1].card == NO_CARD

    def moves_from(self, start: Klondike) -> list[str]:
        """`start` may differ from where the plan was made by moves that can be reversed."""
        position, moves = start.copy(), list[str]()
        for exit_ in self.exits:
            for step in [[TURN]] if exit_.card == NO_CARD else steps_to(position, exit_):
                position.apply_all(step, moves)
        return moves


class ListedPlan(NamedTuple):
    """A plan that is not yet worked out. `opinion` is the net's, and `length` is roughly in moves."""

    opinion: int
    length: int
    number: int


class Horizon:
    """The plans from one position, whose unseen cards are stand-ins. No result depends on where they lie.

    If the last move has just shown stand-ins, `before` is the position before it. They then count as unseen.
    """

    def __init__(self, position: Klondike, before: Klondike | None = None) -> None:
        self.position, self.before = position, before or position
        self.start = encode(position)
        self.unseen = unseen_cards(self.before)
        self.hidden = mask_of(self.unseen)
        self.counts_cards_home = is_played_for_cards_home(position)
        self.empty_plan = Plan((), self.start.state, self.hidden & ~mask_of(position.unseen()))
        self.successors = Successors(self.start)
        self.net = Net(self.successors, trained_weights(), self.counts_cards_home)
        self.finder = PlanFinder(self.successors, self.net)

    def list_plans(self, state_limit: int) -> list[ListedPlan]:
        """Their numbers hold until the finder is next used."""
        self.successors.lay_out(self.start.piles, self.start.stock)
        return [ListedPlan(*found) for found in self.finder.find(self.start.state, self.hidden, state_limit)]

    def worked_out(self, listed: ListedPlan) -> Plan:
        steps = self.finder.steps_of(listed.number)
        exits = tuple(Exit.leading_to(card, state) for card, state in steps)
        return Plan(exits, steps[-1][1], self.finder.cards_shown_by(listed.number))

    def extensions(self, plan: Plan) -> list[Plan]:
        """The plan with each step that can come next."""
        self.successors.lay_out(self.start.piles, self.start.stock)
        return [plan.followed_by(*step) for step in self.successors.steps_from(plan.state, self.hidden)]

    def worth_of_stopping(self, plan: Plan) -> float:
        """The worth of a game that goes no further than this plan."""
        self.extensions(plan)
        return self.successors.most_home / len(DECK) if self.counts_cards_home else 0.0


def mask_of(cards: list[int]) -> int:
    return sum(1 << card for card in cards)


def moves_to_new_high(start: Klondike) -> list[str]:
    position, moves = start.copy(), list[str]()
    for step in steps_to_new_high(position):
        position.apply_all(step, moves)
    return moves
