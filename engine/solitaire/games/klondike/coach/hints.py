"""A Klondike hint: the next step, its reason, and the plans that were weighed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from solitaire.core.advice import NOTHING_LEFT, Choice, Hint, hint_at_the_end
from solitaire.core.cards import NAMES
from solitaire.core.observation import Observation

from ..rules import FOUNDATION, MOVES, TURN, Klondike
from .figures import figure_of, measure_of
from .guidance import Guidance, guidance_at
from .layouts import LayoutSolver
from .planning.endings import moves_towards_the_end
from .planning.race import Rated
from .sight import KlondikeSight, has_unseen_stock, is_played_for_cards_home, moved_card, position_after
from .wording import describe_moves, explain_step, why_no_win

_MAX_CHOICES = 5
_LEAST_GAP_IN_VEGAS = 2
_LAYOUTS_AT_EFFORT_1 = 100
_FEWEST_LAYOUTS = 3
_MOST_LAYOUTS = 2000


class KlondikeHint(Hint):
    """Advice to play on. Each figure takes a search, so it is worked out when it is first read.

    A bot reads only `moves`, and a person only the text, so neither pays for the winnable shares.
    """

    _sight: KlondikeSight
    _effort: float

    def __init__(self, moves: list[str], reason: str, sight: KlondikeSight, effort: float) -> None:
        # A hint is frozen, so its attributes can't be assigned.
        vars(self).update(moves=moves, reason=reason, _sight=sight, _effort=effort)

    def __repr__(self) -> str:
        return f"KlondikeHint(moves={self.moves!r}, reason={self.reason!r})"

    @cached_property
    def win_chance(self) -> float | None:
        return self._plans[0].win_chance

    @cached_property
    def expected_score(self) -> float | None:
        return self._plans[0].expected_score

    @cached_property
    def exact(self) -> bool:
        return self._plans[0].exact

    @cached_property
    def choices(self) -> list[Choice]:
        position = self._sight.position()
        count = min(max(int(_LAYOUTS_AT_EFFORT_1 * self._effort), _FEWEST_LAYOUTS), _MOST_LAYOUTS)
        solver, choices = LayoutSolver(position), []
        for choice in self._plans:
            winnable, undecided, layouts = solver.shares(position, choice.moves, count)
            choices.append(
                replace(choice, winnable_share=winnable, undecided_share=undecided, layouts=layouts)
            )
        return choices

    def cards(self) -> list[str]:
        *turns, move = self.moves
        if move == TURN:
            return []
        position, target = position_after(self._sight.position(), turns), MOVES[move][1]
        under = [] if target == FOUNDATION else position.up[target][-1:]
        return [NAMES[card] for card in (moved_card(position, move), *under)]

    def _footnote(self, rows: Sequence[Choice], plan_count: int) -> str:
        why = why_no_win(self._sight.position()) if self.exact and self.win_chance == 0 else None
        return why or super()._footnote(rows, plan_count)

    def _least_gap(self) -> float:
        return _LEAST_GAP_IN_VEGAS if self.win_chance is None else super()._least_gap()

    def _weigh_plans(self) -> list[Choice]:
        return self._plans

    @cached_property
    def _plans(self) -> list[Choice]:
        """The choices without their shares."""
        guidance, position = guidance_at(self._sight, self._effort), self._sight.position()
        planner = guidance.planner
        rated = Rated(planner.plan, planner.worth, planner.is_exact)
        # Two plans can come to the same moves, or differ only in which of two like piles they use.
        choices: dict[str, Choice] = {}
        for moves, (_, worth, is_exact) in [(guidance.play, rated), *guidance.open_rivals()]:
            if moves and (description := describe_moves(position, moves)) not in choices:
                choice = Choice(moves=moves, description=description, exact=is_exact)
                if measure_of(position) == "win_chance":
                    choices[description] = replace(choice, win_chance=figure_of(worth, position))
                else:
                    choices[description] = replace(choice, expected_score=figure_of(worth, position))
        return list(choices.values())[:_MAX_CHOICES]


def advise(observation: Observation, effort: float) -> Hint:
    sight = KlondikeSight.of(observation)
    position = sight.position()
    # While stand-ins are in the stock, the test for a dead end would speak of them and not of the real cards.
    status = "playing" if has_unseen_stock(position) else position.status()
    # At a dead end, cards that came down from the foundations may still go back for their points.
    may_regain = is_played_for_cards_home(position) and position.total < position.best_total
    if status == "playing" or may_regain:
        guidance = guidance_at(sight, effort)
        if guidance.moves_left:
            return KlondikeHint(guidance.next_step, explain_step(position, guidance), sight, effort)
        if status == "playing":
            return _advice_to_stop(position, guidance)
    reason = "the game is won" if status == "won" else NOTHING_LEFT
    return hint_at_the_end(reason, measure_of(position), is_won=status == "won", score=position.score)


def _advice_to_stop(position: Klondike, guidance: Guidance) -> Hint:
    moves, is_exact = moves_towards_the_end(position), guidance.planner.is_exact
    stop = f"stop here, with a score of {position.score}"
    if is_played_for_cards_home(position):
        outlook = "gains nothing, and may lose points" if is_exact else "is expected to gain nothing"
        reason = f"{stop}: playing on {outlook}"
        return Hint(moves, reason, expected_score=position.score, exact=is_exact, stop=True)
    reason = f"{stop}: no win is {'left' if is_exact else 'in sight'}, and the coach sees no points to gain"
    if why := why_no_win(position):
        reason += f". {why.removesuffix('.')}"
    return Hint(moves, reason, win_chance=0.0, exact=is_exact, stop=True)
