"""What a game came to, as far as a player's record needs it."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from solitaire.core.deal import Deal
from solitaire.core.game import deal_of
from solitaire.core.protocol import RuleValues, Status
from solitaire.replay.model import Replay
from solitaire.replay.verifier import Report
from solitaire.services.scores.groups import RankingGroup, deal_of_report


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
    """A replay that verifies. `cards` is equal for equal deals, and None where the deal is not known."""

    rule_set: RuleSet
    cards: str | None
    seed: str | None
    player: str | None
    status: Status
    score: int
    move_count: int
    assisted: bool
    seconds: int
    # Whether the library holds an earlier try at this deal, under these rules.
    is_repeat: bool = False

    @classmethod
    def of_report(cls, report: Report) -> "PlayedGame":
        deal = deal_of_report(report)
        result = (report.status or "playing", report.score or 0, report.move_count or 0)
        effort = (report.assisted, report.seconds)
        return cls(RuleSet.of_deal(deal), _digest(deal), deal.seed, report.player, *result, *effort)

    @classmethod
    def of_replay(cls, replay: Replay) -> "PlayedGame":
        game, deal = replay.game, deal_of(replay.game)
        result = (game.status, game.score, game.move_count)
        effort = (bool(replay.undos or replay.hints), replay.seconds)
        return cls(RuleSet.of_deal(deal), _digest(deal), deal.seed, replay.player, *result, *effort)


def with_repeats_marked(games: Iterable[PlayedGame]) -> Iterator[PlayedGame]:
    """`games` come oldest first. A deal has been tried once it has had a move, an undo or a hint."""
    tried = set()
    for game in games:
        deal = (game.cards, game.rule_set.group)
        yield game._replace(is_repeat=True) if deal in tried else game
        if game.cards and (game.move_count or game.assisted):
            tried.add(deal)


def _digest(deal: Deal) -> str | None:
    # Two real packs may open with the same cards, and differ in the rest.
    return None if deal.is_at_table else sha256(ascii(deal.cards).encode()).hexdigest()[:16]
