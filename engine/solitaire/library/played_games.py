"""What a game came to, as far as a player's record needs it."""

from typing import NamedTuple

from solitaire.core.deal import Deal, deal_key
from solitaire.core.game import Game
from solitaire.core.protocol import RuleValues, Status
from solitaire.replay.model import Replay
from solitaire.replay.verifier import Report
from solitaire.verifying.ranking_groups import RankingGroup, deal_of_report

from .daily import day_of
from .marks import cards_digest, digest


class RuleSet(NamedTuple):
    """What many games have in common. `ranking_group` is equal for those that rank together."""

    game: str
    rules: RuleValues
    from_position: bool
    ranking_group: str

    @classmethod
    def of_deal(cls, deal: Deal) -> "RuleSet":
        return cls(deal.kind.name, deal.rules, deal.position is not None, repr(RankingGroup.of_deal(deal)))

    @property
    def group(self) -> tuple[object, ...]:
        """Equal for the games that make one record."""
        return self.game, self.from_position, *self.rules.values()


class PlayedGame(NamedTuple):
    """A replay that verifies.

    `cards_digest` is equal for the same cards, and None where they are not known. `daily_on` is the date
    whose daily deal it is, if any. `game_digest` is equal for the same moves on the same deal, and
    `moves_digest` for the same moves.
    """

    rule_set: RuleSet
    cards_digest: str | None
    seed: str | None
    daily_on: str | None
    game_digest: str
    moves_digest: str
    player: str | None
    status: Status
    score: int
    move_count: int
    assisted: bool
    seconds: int
    has_undos: bool
    # What the library knows of help: see `assistance`.
    is_repeat: bool = False
    had_look: bool = False

    @property
    def had_help(self) -> bool:
        return self.assisted or self.is_repeat or self.had_look

    @property
    def was_played(self) -> bool:
        """A game that was undone to its start counts, or undoing would save a streak."""
        return bool(self.move_count) or self.has_undos

    @property
    def was_tried(self) -> bool:
        return bool(self.move_count) or self.assisted

    @classmethod
    def of_report(cls, report: Report) -> "PlayedGame":
        about = (*_about_deal(deal_of_report(report)), digest_of_report(report), digest(report._moves))
        result = (report.status or "playing", report.score or 0, report.move_count or 0)
        return cls(*about, report.player, *result, report.assisted, report.seconds, report._has_undos)

    @classmethod
    def of_replay(cls, replay: Replay) -> "PlayedGame":
        game = replay.game
        about = (*_about_deal(game.deal), digest_of_game(game), digest(" ".join(game.moves)))
        result = (game.status, game.score, game.move_count)
        assisted = bool(replay.undos or replay.hints)
        return cls(*about, replay.player, *result, assisted, replay.seconds, bool(replay.undos))


def digest_of_game(game: Game) -> str:
    return digest((deal_key(game.deal), " ".join(game.moves)))


def digest_of_report(report: Report) -> str:
    return digest((deal_key(deal_of_report(report)), report._moves))


def _about_deal(deal: Deal) -> tuple[RuleSet, str | None, str | None, str | None]:
    """The first fields of a `PlayedGame`."""
    day = day_of(deal)
    return RuleSet.of_deal(deal), cards_digest(deal), deal.seed, day.isoformat() if day else None
