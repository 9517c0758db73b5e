"""What a game came to, as far as a player's record needs it."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from solitaire.core.deal import Deal, deal_key
from solitaire.core.game import Game, deal_of
from solitaire.core.protocol import RuleValues, Status
from solitaire.replay.model import Replay
from solitaire.replay.verifier import Report
from solitaire.services.common.ranking_groups import RankingGroup, deal_of_report

from .daily import day_of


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

    `deal_digest` is equal for the same deal, and None where the deal is not known. `daily_on` is the date
    whose daily deal it is, if any. `game_digest` is equal for the same moves on the same deal.
    """

    rule_set: RuleSet
    deal_digest: str | None
    seed: str | None
    daily_on: str | None
    game_digest: str
    player: str | None
    status: Status
    score: int
    move_count: int
    assisted: bool
    seconds: int
    # Whether the library holds an earlier try at this deal, under these rules.
    is_repeat: bool = False

    @property
    def had_help(self) -> bool:
        return self.assisted or self.is_repeat

    @classmethod
    def of_report(cls, report: Report) -> "PlayedGame":
        deal = deal_of_report(report)
        result = (report.status or "playing", report.score or 0, report.move_count or 0)
        digest = digest_of_report(report)
        return cls(*_about_deal(deal), digest, report.player, *result, report.assisted, report.seconds)

    @classmethod
    def of_replay(cls, replay: Replay) -> "PlayedGame":
        game, deal = replay.game, deal_of(replay.game)
        result = (game.status, game.score, game.move_count)
        assisted = bool(replay.undos or replay.hints)
        return cls(*_about_deal(deal), digest_of_game(game), replay.player, *result, assisted, replay.seconds)


def with_repeats_marked(games: Iterable[PlayedGame]) -> Iterator[PlayedGame]:
    """`games` come oldest first. A deal has been tried once it has had a move, an undo or a hint."""
    tried = set()
    for game in games:
        yield game._replace(is_repeat=True) if game.deal_digest in tried else game
        if game.deal_digest and (game.move_count or game.assisted):
            tried.add(game.deal_digest)


def digest_of_game(game: Game) -> str:
    return _digest((deal_key(deal_of(game)), " ".join(game.moves)))


def digest_of_report(report: Report) -> str:
    return _digest((deal_key(deal_of_report(report)), report._moves))


def _digest(key: object) -> str:
    return sha256(ascii(key).encode()).hexdigest()[:16]


def _about_deal(deal: Deal) -> tuple[RuleSet, str | None, str | None, str | None]:
    """The first fields of a `PlayedGame`."""
    # Two real packs may open with the same cards, and differ in the rest.
    digest = None if deal.is_at_table else _digest(deal_key(deal))
    day = day_of(deal)
    return RuleSet.of_deal(deal), digest, deal.seed, day.isoformat() if day else None
