"""The par of each deal in a score table."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from solitaire.core.deal import Deal, deal_key
from solitaire.core.game import Game
from solitaire.core.protocol import Status
from solitaire.core.ranking_group import shared_ranks
from solitaire.core.results import WHERE_IT_APPLIES, Result
from solitaire.replay.verifier import Report
from solitaire.workers import ordered_map

from .copies import Copies, deal_of_report


class ParFields(TypedDict, total=False):
    """As in a `ScoreRow`."""

    par: int | None
    par_proven: bool
    par_move_count: int | None
    par_move_count_proven: bool


class Pars:
    def __init__(self, deals: Iterable[Deal], jobs: int | None, progress: Callable[[], None] | None) -> None:
        """Searches each deal once."""
        distinct = {deal_key(deal): deal for deal in deals}
        self._found: dict[object, ParFields] = {}
        with closing(ordered_map(_search, distinct.values(), jobs)) as pars:
            for key, found in zip(distinct, pars, strict=True):
                self._found[key] = found
                if progress:
                    progress()

    def of(self, deal: Deal) -> ParFields:
        """Empty for a deal that was not searched."""
        return self._found.get(deal_key(deal), {}) if self._found else {}


def _search(deal: Deal) -> ParFields:
    from solitaire.core.search import par

    if deal.is_at_table:
        return ParFields(par_proven=False, par_move_count_proven=False)
    found = par(Game(deal))
    return ParFields(
        par=found.score,
        par_proven=found.score_proven,
        par_move_count=found.move_count,
        par_move_count_proven=found.move_count_proven,
    )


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
