"""Plans: runs of exits and turns that end where the player next sees a new card."""

from typing import NamedTuple

from solitaire.core.cards import DECK

from ...rules import TURN, Klondike
from ...solver.packing import NO_CARD, Exit, State, encode
from ...solver.steering import steps_to, steps_to_new_high
from ..layouts import has_passes_to_spare, unseen_cards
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
    def cards_home(self) -> int:
        """Once the plan is made, and the cards that then lie bare have gone up."""
        return sum(Exit.leading_to(NO_CARD, self.state).foundations)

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
        weights = trained_weights(has_passes_to_spare(position))
        self.net = Net(self.successors, weights, self.counts_cards_home)
        self.finder = PlanFinder(self.successors, self.net)

    def list_plans(self, state_limit: int) -> list[ListedPlan]:
        """Their numbers hold until the finder is next used."""
        self.successors.lay_out(self.start)
        return [ListedPlan(*found) for found in self.finder.find(self.start.state, self.hidden, state_limit)]

    def worked_out(self, number: int) -> Plan:
        plan = self.empty_plan
        for card, state in self.finder.steps_of(number):
            plan = plan.followed_by(card, state, 0)
        return plan._replace(shown=self.finder.cards_shown_by(number))

    def extensions(self, plan: Plan) -> list[Plan]:
        """The plan with each step that can come next."""
        self.successors.lay_out(self.start)
        return [plan.followed_by(*step) for step in self.successors.steps_from(plan.state, self.hidden)]

    def most_home_after(self, plan: Plan) -> int:
        """The most cards that reversible moves bring home, after a plan that shows no card."""
        self.successors.lay_out(self.start)
        return self.successors.most_home_in(plan.state, self.hidden)

    def worth_of_stopping(self, cards_home: int) -> float:
        return cards_home / len(DECK) if self.counts_cards_home else 0.0


def mask_of(cards: list[int]) -> int:
    return sum(1 << card for card in cards)


def moves_to_fill_home(start: Klondike, cards_home: int) -> list[str]:
    """Reversible moves after which so many cards are home. None are given if there is no way, or no need."""
    position, moves = start.copy(), list[str]()
    if start.total < cards_home:
        position.best_total = cards_home - 1
        for step in steps_to_new_high(position):
            position.apply_all(step, moves)
    return moves
