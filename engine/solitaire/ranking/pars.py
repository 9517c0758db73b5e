"""The par of each deal in a score table."""

from collections.abc import Callable, Iterable
from contextlib import closing
from typing import TypedDict

from solitaire.core.deal import Deal, deal_key
from solitaire.core.game import Game
from solitaire.workers import ordered_map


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
