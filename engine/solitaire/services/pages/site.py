"""A contest as a static site: the standings, a page for each deal, and a page for each game."""

import os
from collections.abc import Callable
from contextlib import closing
from functools import partial

from markupsafe import Markup

from solitaire.core.errors import UsageError
from solitaire.render.svg import svg_without_caption
from solitaire.replay.files import load
from solitaire.services.common.workers import ordered_map
from solitaire.services.scores.rows import ScoreRow
from solitaire.services.scores.tables import Scores

from .page import MAX_PAGE_MOVES, replay_page
from .rendering import render
from .site_folder import SiteFolder
from .site_map import INDEX, section_of


def site(
    scores: Scores,
    folder: str | os.PathLike[str],
    *,
    title: str | None = None,
    hide_open: bool = False,
    jobs: int | None = 1,
    progress: Callable[[], None] | None = None,
) -> str:
    """Write the site of `solitaire.scores(..., standings=True)` into a folder, and return its index's path.

    The pages of an earlier run are replaced or removed, and no other file is touched. `title` heads the site
    in place of "Standings". With `hide_open`, only the games on closed deals get a page, and the others show
    their scores alone. `jobs` is the number of processes, or None for every core. `progress` is called after
    each game's page. Raises `UsageError` if the scores have no standings or another's file is in the way,
    `StorageError` if a page can't be written, and the errors of `load` if a replay has changed since it was
    ranked.
    """
    if scores.standings is None:
        raise UsageError("a site shows standings: get the scores with standings=True")
    sections = [section_of(standings, hide_open=hide_open) for standings in scores.standings]
    deals = [deal for section in sections for deal in section.deals]
    games = {entry.page: (entry.row, deal.page) for deal in deals for entry in deal.entries if entry.page}
    target = SiteFolder(folder, [INDEX, *(deal.page for deal in deals), *games])
    # A page is written before those that link to it, so a run that is cut short leaves no broken link.
    with closing(ordered_map(_game_page, games.values(), jobs)) as texts:
        for name, text in zip(games, texts, strict=True):
            target.write(name, text)
            if progress:
                progress()
    render_page = partial(render, site_title=(title or "").strip() or "Standings")
    for section in sections:
        for deal in section.deals:
            picture = Markup(svg_without_caption(deal.start))
            text = render_page(
                "deal.html", section=section, deal=deal, picture=picture, longest=MAX_PAGE_MOVES
            )
            target.write(deal.page, text)
    index = target.write(INDEX, render_page("standings.html", sections=sections, skipped=len(scores.skipped)))
    target.remove_outdated_pages()
    return index


def _game_page(entry: tuple[ScoreRow, str]) -> str:
    row, deal_page = entry
    replay = load(row.file, document=row.document)
    if (replay.game.score, replay.game.move_count) != (row.score, row.move_count):
        raise UsageError("the replay has changed since it was ranked: rank it again", file=row.file)
    return replay_page(replay, way_back=deal_page)
