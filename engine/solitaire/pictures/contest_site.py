"""A contest as a static site: the standings, a page for each deal, and a page for each game."""

import os
from collections.abc import Callable
from contextlib import closing
from functools import partial

from markupsafe import Markup

from solitaire.core.deal import Deal
from solitaire.core.errors import UsageError
from solitaire.library.assistance import note_look
from solitaire.ranking.rows import ScoreRow
from solitaire.ranking.tables import Scores
from solitaire.replay.files import load
from solitaire.verifying.demands import SetDeal
from solitaire.workers import ordered_map

from .drawing import svg_without_caption
from .page import MAX_PAGE_MOVES, holds_a_game, replay_page
from .rendering import render
from .site_folder import SiteFolder
from .site_map import INDEX, DealPage, deal_page_name, section_of


def site(
    scores: Scores,
    folder: str | os.PathLike[str],
    *,
    title: str | None = None,
    hide_open: bool | None = None,
    jobs: int | None = 1,
    progress: Callable[[], None] | None = None,
) -> str:
    """Write the site of `solitaire.scores(..., standings=True)` into a folder, and return its index's path.

    The pages of an earlier run are replaced or removed, and no other file is touched. `title` heads the site
    in place of "Standings". With `hide_open`, a deal shows only its scores until it is closed. That is the
    default for a contest, whose scores were made with `like`. `jobs` is the number of processes, or None for
    every core. `progress` is called after each game's page.

    Raises `UsageError` if the scores have no standings, another's file is in the way, or an edited page shows
    a game that must be hidden. Raises `StorageError` if a page can't be written, and the errors of `load` if
    a replay has changed since it was ranked.
    """
    if scores.standings is None:
        raise UsageError("a site shows standings: get the scores with standings=True")
    is_hidden = partial(_is_hidden, scores.set_deals, hide_open)
    sections = [section_of(standings, is_hidden) for standings in scores.standings]
    deals = [deal for section in sections for deal in section.deals]
    games = {entry.page: (entry.row, deal.page) for deal in deals for entry in deal.entries if entry.page}
    target = SiteFolder(folder, [INDEX, *(deal.page for deal in deals), *games])
    _check_no_hidden_game_stays(target, deals, [one.deal for one in scores.set_deals if is_hidden(one.deal)])
    note_look(*(deal.start for deal in deals if any(entry.page for entry in deal.entries)))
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
    text = render_page(
        "standings.html", sections=sections, skipped=len(scores.skipped), left_out=len(scores.left_out or ())
    )
    index = target.write(INDEX, text)
    target.remove_outdated_pages()
    return index


def _is_hidden(set_deals: list[SetDeal], hide_open: bool | None, deal: Deal) -> bool:
    if hide_open is False or not set_deals:
        return bool(hide_open)
    # A game on a closed deal would give away an open one that has the same cards under other rules.
    open_cards = {(one.deal.kind.name, one.deal.cards) for one in set_deals if not one.closed}
    return (deal.kind.name, deal.cards) in open_cards


def _check_no_hidden_game_stays(folder: SiteFolder, deals: list[DealPage], hidden_deals: list[Deal]) -> None:
    """A game's page is known by its name or, if that or the entry has changed, by its link to its deal."""
    hiding = [deal for deal in deals if deal.hides_games]
    game_pages = {entry.page_name for deal in hiding for entry in deal.entries}
    deal_pages = {deal.page for deal in hiding} | {deal_page_name(deal) for deal in hidden_deals}
    if not deal_pages:
        return
    for path, text in folder.pages_of_others():
        if path.name in game_pages or (holds_a_game(text) and any(page in text for page in deal_pages)):
            raise UsageError(
                "this page shows a game on a deal that is still open. The site won't remove it, since it was "
                "edited or renamed: move it out of the folder, or delete it",
                file=str(path),
            )


def _game_page(entry: tuple[ScoreRow, str]) -> str:
    row, deal_page = entry
    replay = load(row.file, document=row.document)
    if (replay.game.score, replay.game.move_count) != (row.score, row.move_count):
        raise UsageError("the replay has changed since it was ranked: rank it again", file=row.file)
    return replay_page(replay, way_back=deal_page)
