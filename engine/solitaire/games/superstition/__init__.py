"""Superstition, the solo mode of the game by Albi13 (https://albi13.itch.io/superstition)."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from solitaire.core.errors import ScorePart
from solitaire.core.game import Deal, Game, deal_of
from solitaire.core.moves.card_names import without_names
from solitaire.core.protocol import GameKind, RuleValues, Style, View

from . import board
from .rules import DISCARDS, PLACEMENTS, Superstition, read_move, sampled_shuffles, seen

if TYPE_CHECKING:
    from solitaire.core.extras.advice import Hint
    from solitaire.core.extras.guide import Guide
    from solitaire.core.extras.review import Analysis
    from solitaire.core.extras.search import Budget, Limits, Solution
    from solitaire.core.extras.tutor import Tutor
    from solitaire.core.observation import Observation
    from solitaire.render.scene import Scene


class SuperstitionKind(GameKind):
    name = "superstition"
    title = "Superstition"
    is_played_for_points = True
    search_takes_limits = False
    plain_moves = frozenset((*PLACEMENTS, *DISCARDS))
    no_undo_reason = "Superstition has no undo: a Fate can't be moved once it is placed"
    lost_means = "that an ace has turned twice"
    quick_help = board.QUICK_HELP
    opening_cards = "the four Components (north, east, south, west), then the first Fate"
    ranks_table_games_together = True
    rules_page = board.RULES_PAGE

    def start(self, deal: Deal) -> Superstition:
        if deal.position is not None:
            from .real_cards import TabletopSuperstition, read_opening

            return TabletopSuperstition(read_opening(deal.position))
        return Superstition(deal.seed or "", deal.shuffles)

    def read_position(self, text: str, chosen: RuleValues) -> Deal:
        from .real_cards import opening_text, read_opening

        return Deal(self, None, None, {}, opening_text(read_opening(text)), is_at_table=True)

    def read_move(self, word: str) -> list[str]:
        return read_move(word)

    def draw_board(self, view: View, rules: RuleValues, style: Style) -> list[str]:
        return board.draw(view, rules, style)

    def describe_ending(self, game: Game) -> str:
        from .solver import BestPlay

        ending = f"{board.describe_ending(game.status, game.view())} Score: {game.score}"
        if game.has_unknown_cards:
            return f"{ending}."
        return f"{ending} of a possible {BestPlay(self.start(deal_of(game))).score()}."

    def describe_move(self, position: Superstition, move: str, style: Style) -> str:
        return board.describe_move(position, without_names(move), style)

    def score_parts(self, deal: Deal, position: Superstition, moves: list[str]) -> list[ScorePart]:
        return position.score_parts()

    def picture(self, view: View, rules: RuleValues, *, is_open: bool) -> "Scene":
        from .picture import lay_out

        return lay_out(view, rules, is_open=is_open)

    def guide(self) -> "Guide":
        from .guide import SuperstitionGuide

        return SuperstitionGuide(self)

    def seen(self, deal: Deal, position: Superstition) -> View:
        return seen(position)

    def sample(self, observation: "Observation", seed: str) -> Deal:
        return Deal(self, None, None, {}, shuffles=sampled_shuffles(observation, seed))

    def solve(self, position: Superstition, limits: "Limits", *, tidy: bool) -> "Solution":
        from .solver import solve

        return solve(position, limits)

    def hint(self, observation: "Observation", effort: float) -> "Hint":
        from .coach.hints import advise
        from .coach.sight import SuperstitionSight

        return advise(SuperstitionSight.of(observation), effort)

    def tutor(self) -> "Tutor":
        from .coach.tutor import TUTOR

        return TUTOR

    def review(self, game: Game, budget: "Budget", advance: Callable[[], None]) -> "Analysis":
        from .coach.review import review

        return review(game, advance)


KIND = SuperstitionKind()
