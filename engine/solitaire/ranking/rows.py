"""The rows of a score table: their order, their ranks, and what is noted beside them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solitaire.core.protocol import Status
from solitaire.core.results import WHERE_IT_APPLIES, Result
from solitaire.replay.verifier import Report
from solitaire.verifying.ranking_groups import deal_of_report, shared_ranks

from .copies import Copies
from .pars import Pars

WITH_PAR = {"omit_without": "par_proven"}


@dataclass(frozen=True, slots=True)
class ScoreRow(Result):
    """`same_as` is another player who played the same cards in the same order on this deal.

    `par` is the best score found for the deal and `par_move_count` the fewest moves, each None if no win was
    found or cards are unknown. The `_proven` fields say whether none can be better, and are None unless par
    was asked for.
    """

    rank: int
    score: int
    status: Status
    move_count: int
    seed: str | None
    player: str | None
    file: str
    document: int
    assisted: bool
    same_as: str | None = field(default=None, metadata=WHERE_IT_APPLIES)
    par: int | None = field(default=None, metadata=WITH_PAR)
    par_proven: bool | None = field(default=None, metadata=WITH_PAR)
    par_move_count: int | None = field(default=None, metadata=WITH_PAR)
    par_move_count_proven: bool | None = field(default=None, metadata=WITH_PAR)


class RowMaker(NamedTuple):
    """Turns reports into rows."""

    copies: Copies
    pars: Pars
    best_per_player: bool

    def rows(self, reports: list[Report], top: int | None = None) -> list[ScoreRow]:
        shown = in_rank_order(reports, best_per_player=self.best_per_player)[:top]
        ranks = shared_ranks([report.score or 0 for report in shown])
        return [self._row(rank, report) for rank, report in zip(ranks, shown, strict=True)]

    def _row(self, rank: int, report: Report) -> ScoreRow:
        return ScoreRow(
            rank=rank,
            score=report.score or 0,
            status=report.status or "playing",
            move_count=report.move_count or 0,
            seed=report.seed,
            player=report.player,
            file=report.file,
            document=report.document,
            assisted=report.assisted,
            same_as=self.copies.same_as(report),
            **self.pars.of(deal_of_report(report)),
        )


def in_rank_order(reports: list[Report], *, best_per_player: bool) -> list[Report]:
    """Among equal scores, unassisted and shorter games come first."""
    ordered = sorted(reports, key=lambda report: (-(report.score or 0), report.assisted, report.move_count))
    if not best_per_player:
        return ordered
    best: dict[str | None, Report] = {}
    for report in ordered:
        best.setdefault(report.player, report)
    return list(best.values())
