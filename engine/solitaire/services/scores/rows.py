"""The rows of a score table: their order, their ranks, and what is noted beside them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from contextlib import closing
from dataclasses import dataclass, field

from solitaire.core.deal import Deal
from solitaire.core.game import Game
from solitaire.core.results import WHERE_IT_APPLIES, Result
from solitaire.replay.verifier import Report
from solitaire.services.common.workers import ordered_map

WITH_PAR = {"omit_without": "par_proven"}


@dataclass(frozen=True, slots=True)
class ScoreRow(Result):
    """`same_as` is another player who made the very same moves on this deal.

    `par` is the best score found for the deal, or None if no win was found or cards are unknown.
    `par_proven` says whether none can be better, and is None unless par was asked for.
    """

    rank: int
    score: int
    status: str
    move_count: int
    seed: str | None
    player: str | None
    file: str
    document: int
    assisted: bool
    same_as: str | None = field(default=None, metadata=WHERE_IT_APPLIES)
    par: int | None = field(default=None, metadata=WITH_PAR)
    par_proven: bool | None = field(default=None, metadata=WITH_PAR)


class Ranker:
    """Turns reports into rows. Copies are sought among all that was `played`, whether it is shown or not."""

    def __init__(self, played: Iterable[Report], *, best_per_player: bool) -> None:
        self._best_per_player = best_per_player
        self._pars: dict[Hashable, tuple[int | None, bool]] = {}
        self._players_of_line: dict[Hashable, dict[str, None]] = defaultdict(dict)
        for report in played:
            # A game for points has so few choices that two players often make the same ones.
            if report.player and not deal_of_report(report).kind.is_played_for_points:
                self._players_of_line[_line(report)][report.player] = None

    def find_pars(self, deals: list[Deal], jobs: int | None, progress: Callable[[], None] | None) -> None:
        """Search each deal once."""
        distinct = {_deal_key(deal): deal for deal in deals}
        with closing(ordered_map(_par_of, distinct.values(), jobs)) as pars:
            for key, found in zip(distinct, pars, strict=True):
                self._pars[key] = found
                if progress:
                    progress()

    def par(self, deal: Deal) -> tuple[int | None, bool | None]:
        """The deal's `par` and `par_proven`."""
        return self._pars.get(_deal_key(deal), (None, None))

    def same_as(self, report: Report) -> str | None:
        players = self._players_of_line.get(_line(report), ())
        return next((player for player in players if player != report.player), None)

    def shown(self, reports: list[Report]) -> list[Report]:
        """The reports that may get a row, best first."""
        return best_of_each_player(reports) if self._best_per_player else _best_first(reports)

    def rows(self, reports: list[Report], top: int | None = None) -> list[ScoreRow]:
        shown = self.shown(reports)[:top]
        ranks = shared_ranks([report.score or 0 for report in shown])
        return [self._row(rank, report) for rank, report in zip(ranks, shown, strict=True)]

    def _row(self, rank: int, report: Report) -> ScoreRow:
        par_score, is_par_proven = self.par(deal_of_report(report)) if self._pars else (None, None)
        return ScoreRow(
            rank=rank,
            score=report.score or 0,
            status=report.status or "",
            move_count=report.move_count or 0,
            seed=report.seed,
            player=report.player,
            file=report.file,
            document=report.document,
            assisted=report.assisted,
            same_as=self.same_as(report),
            par=par_score,
            par_proven=is_par_proven,
        )


def deal_of_report(report: Report) -> Deal:
    assert report._deal, "only a replay that could be read is ranked"
    return report._deal


def best_of_each_player(reports: list[Report]) -> list[Report]:
    best: dict[str | None, Report] = {}
    for report in _best_first(reports):
        best.setdefault(report.player, report)
    return list(best.values())


def shared_ranks(scores: list[int]) -> list[int]:
    """The ranks of falling scores. Equal ones share a rank: 1, 2, 2, 4."""
    first_places: dict[int, int] = {}
    return [first_places.setdefault(score, place) for place, score in enumerate(scores, start=1)]


def _best_first(reports: list[Report]) -> list[Report]:
    """Among equal scores, unassisted and shorter games come first."""
    return sorted(reports, key=lambda report: (-(report.score or 0), report.assisted, report.move_count))


def _line(report: Report) -> Hashable:
    return report.game, report._cards, report._moves


def _deal_key(deal: Deal) -> Hashable:
    return deal.kind.name, deal.cards, tuple(deal.rules.items())


def _par_of(deal: Deal) -> tuple[int | None, bool]:
    from solitaire.core.extras.par import par

    if deal.is_at_table:
        return None, False
    found = par(Game(deal), count_moves=False)
    return found.score, found.score_proven
