"""Superstition, the solo mode of the game by Albi13 (https://albi13.itch.io/superstition)."""

from typing import TYPE_CHECKING, cast

from solitaire.core.cards import names
from solitaire.core.deal import Deal
from solitaire.core.errors import ScorePart
from solitaire.core.game import Game, replayed
from solitaire.core.protocol import GameKind, RuleValues, View, on_first_use

from . import board
from .rules import DISCARDS, PLACEMENTS, Superstition, read_move, sampled_shuffles, seen

if TYPE_CHECKING:
    from solitaire.core.observation import Observation


class SuperstitionKind(GameKind):
    name = "superstition"
    title = "Superstition"
    is_played_for_points = True
    plain_moves = frozenset((*PLACEMENTS, *DISCARDS))
    no_undo_reason = "Superstition has no undo: a Fate can't be moved once it is placed"
    lost_means = "that an ace has turned twice"
    quick_help = board.QUICK_HELP
    opening_cards = "the four Components (north, east, south, west), then the first Fate"
    ranks_table_games_together = True
    rules_page = board.RULES_PAGE

    read_move = staticmethod(read_move)
    draw_board = staticmethod(board.draw)
    changes = staticmethod(board.changes)
    describe_move = staticmethod(board.describe_move)
    seen_lines = staticmethod(board.seen_lines)

    felt = on_first_use(".felt", "SuperstitionFelt")
    primer = on_first_use(".primer", "PRIMER")
    board_in_words = on_first_use(".words", "board_in_words")
    changes_in_words = on_first_use(".words", "changes_in_words")
    picture = on_first_use(".picture", "lay_out")
    solve = on_first_use(".solver", "solve")
    hint = on_first_use(".coach.hints", "advise")
    review = on_first_use(".coach.review", "review")
    judge_move = on_first_use(".coach.review", "judge_move")
    puzzle_setter = on_first_use(".coach.puzzles", "PUZZLE_SETTER")

    def start(self, deal: Deal) -> Superstition:
        if deal.position is not None:
            from .real_cards import TabletopSuperstition, read_opening

            return TabletopSuperstition(read_opening(deal.position))
        return Superstition(deal.seed or "", deal.shuffles)

    def read_position(self, text: str, chosen: RuleValues) -> Deal:
        from .real_cards import read_opening

        return Deal(self, None, None, {}, " ".join(names(read_opening(text))), is_at_table=True)

    def describe_ending(self, game: Game) -> str:
        from .solver import BestPlay

        ending = f"{board.describe_ending(game.status, game.view())} Score: {game.score}"
        if game.has_unknown_cards:
            return f"{ending}."
        return f"{ending} of a possible {BestPlay(self.start(game.deal)).score()}."

    def score_parts(self, game: Game) -> list[ScorePart]:
        return cast(Superstition, game.position).score_parts()

    def seen(self, deal: Deal, position: Superstition) -> View:
        return seen(position)

    def sample(self, observation: "Observation", seed: str) -> Game:
        deal = Deal(self, None, None, {}, shuffles=sampled_shuffles(observation, seed))
        return replayed(deal, observation.moves)


KIND = SuperstitionKind()
