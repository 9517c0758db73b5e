"""A contest as a static site: the standings, a page for each deal, and a page for each game."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from solitaire.core.cards import names
from solitaire.core.deal import Deal
from solitaire.core.errors import UsageError
from solitaire.core.game import Game
from solitaire.core.protocol import table_in_words
from solitaire.games import find_game
from solitaire.library.assistance import note_look
from solitaire.ranking import DealTable, ScoreRow, Scores, Standings, shared_ranks
from solitaire.replay.files import load
from solitaire.replay.storage import check_writable, file_word, trying_to, write_text
from solitaire.verifying.demands import SetDeal
from solitaire.workers import ordered_map

from .drawing import svg_without_caption
from .page import MAX_PAGE_MOVES, holds_a_game, replay_page
from .rendering import render

_INDEX = "index.html"
# With more deals than this, the standings have no column for each.
_MOST_DEAL_COLUMNS = 8
_SEAL = "<!-- Written by solitaire, which replaces this page only while it is unchanged: {} -->\n"
_SEAL_LENGTH = len(_SEAL.format(sha256().hexdigest()))


class Entry(NamedTuple):
    """A game, and the name of its page. It has no page if it is hidden or too long."""

    row: ScoreRow
    page_name: str
    has_page: bool

    @property
    def page(self) -> str | None:
        return self.page_name if self.has_page else None


class DealPage(NamedTuple):
    page: str
    title: str
    start: Game
    table: DealTable
    entries: list[Entry]
    hides_games: bool

    @property
    def leaders(self) -> list[ScoreRow]:
        """The best game of each player who has the best score."""
        return [row for row in self.table.best_of_each_player() if row.rank == 1]

    @property
    def games(self) -> list[tuple[int, Entry, "DealPage"]]:
        """Each game with its rank on this deal."""
        return [(entry.row.rank, entry, self) for entry in self.entries]

    def best_of(self, player: str | None) -> Entry | None:
        return next((entry for entry in self.entries if entry.row.player == player), None)


class Section(NamedTuple):
    """The part of the site for one game and rule set."""

    title: str
    rules: str
    standings: Standings
    deals: list[DealPage]

    @property
    def points_table(self) -> str:
        return table_in_words(self.standings.rules)

    @property
    def lists_games(self) -> bool:
        """Games that each brought a deck go in one table. A contest's deals keep a panel each."""
        is_contest = any(deal.table.name for deal in self.deals)
        return bool(self.standings.own_decks) and len(self.deals) > 1 and not is_contest

    @property
    def games(self) -> list[tuple[int, Entry, DealPage]]:
        """Every game with its rank among them all, the best first."""
        games = [(entry, deal) for deal in self.deals for entry in deal.entries]
        games.sort(key=lambda game: (-game[0].row.score, game[0].row.move_count))
        ranks = shared_ranks([entry.row.score for entry, _ in games])
        return [(rank, entry, deal) for rank, (entry, deal) in zip(ranks, games, strict=True)]

    @property
    def deal_columns(self) -> list[DealPage]:
        """The deals that get a column in the standings: none, unless the columns would add up."""
        if self.lists_games or len(self.deals) > _MOST_DEAL_COLUMNS:
            return []
        for row in self.standings.rows:
            if sum(deal.best_of(row.player) is not None for deal in self.deals) < row.deals:
                return []
        return self.deals


class SiteFolder:
    """A folder of generated pages, which may also hold other people's files.

    Each page ends with a seal: a digest of its name and content. Only a file with an unbroken seal is ever
    replaced or removed, so a page that someone has edited, or copied under another name, is safe too.
    """

    def __init__(self, path: str | os.PathLike[str], names: Collection[str]) -> None:
        """Make the folder, and check that pages with these names can be written without loss."""
        if not os.fspath(path):
            raise UsageError("a site needs the name of a folder")
        self._path, self._names = Path(path), frozenset(names)
        with trying_to("create the folder", str(path)):
            self._path.mkdir(parents=True, exist_ok=True)
        for page in (self._path / name for name in names):
            if os.path.lexists(page) and not _is_sealed(page):
                raise UsageError(
                    "the site would replace this file, which it did not write or which was changed since: "
                    "move it away, or choose another folder",
                    file=str(page),
                )
            check_writable(page)

    def write(self, name: str, text: str) -> str:
        """Returns the page's path."""
        write_text(self._path / name, text + _seal(name, text))
        return str(self._path / name)

    def pages_of_others(self) -> Iterator[tuple[Path, str]]:
        """Each page that would stay as it is, and its text. An editor's `page.html.bak` is one too."""
        for page in sorted(self._path.glob("*.htm*")):
            if page.is_file() and not _is_sealed(page):
                with trying_to("read it", str(page)):
                    yield page, page.read_text(encoding="utf-8", errors="replace")

    def remove_outdated_pages(self) -> None:
        for page in self._path.glob("*.html"):
            if page.name not in self._names and _is_sealed(page):
                with trying_to("remove it", str(page)):
                    page.unlink()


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
    """
    if scores.standings is None:
        raise UsageError("a site shows standings: get the scores with standings=True")
    is_hidden = partial(_is_hidden, scores.set_deals, hide_open)
    sections = [_section_of(standings, is_hidden) for standings in scores.standings]
    deals = [deal for section in sections for deal in section.deals]
    games = {entry.page: (entry.row, deal.page) for deal in deals for entry in deal.entries if entry.page}
    target = SiteFolder(folder, [_INDEX, *(deal.page for deal in deals), *games])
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
            text = render_page("deal.html", section=section, deal=deal, picture=picture)
            target.write(deal.page, text)
    text = render_page(
        "standings.html", sections=sections, skipped=len(scores.skipped), left_out=len(scores.left_out or ())
    )
    index = target.write(_INDEX, text)
    target.remove_outdated_pages()
    return index


def _section_of(standings: Standings, is_hidden: Callable[[Deal], bool]) -> Section:
    kind = find_game(standings.game)
    deals = [_deal_page(table, number, is_hidden) for number, table in enumerate(standings.deals, start=1)]
    title = kind.title
    if standings.at_table:
        title += " at the table"
    elif standings.own_decks or standings.position:
        title += " with a player's own cards"
    return Section(title, kind.describe_rules(standings.rules), standings, deals)


def _deal_page(table: DealTable, number: int, is_hidden: Callable[[Deal], bool]) -> DealPage:
    deal = table.deal
    page, hides_games = _deal_page_name(deal), is_hidden(deal)
    entries = []
    seen: Counter[object] = Counter()
    for row in table.rows:
        outcome = row.player, row.score, row.move_count
        seen[outcome] += 1
        name = _page_name("game", row.player or "unnamed", page, outcome, seen[outcome])
        has_page = not hides_games and row.move_count <= MAX_PAGE_MOVES
        entries.append(Entry(row, name, has_page))
    unnamed = f"Own {_form(deal)} {number}" if table.seed is None else f"Seed {table.seed}"
    return DealPage(page, table.name or unnamed, Game(deal), table, entries, hides_games)


def _deal_page_name(deal: Deal) -> str:
    cards = deal.seed or (names(deal.deck) if deal.deck else deal.position)
    return _page_name("deal", deal.seed or _form(deal), deal.kind.name, dict(deal.rules), _form(deal), cards)


def _form(deal: Deal) -> str:
    return "deck" if deal.position is None else "position"


def _page_name(prefix: str, label: str, *identity: object) -> str:
    """The name depends on no other entry, so a link to the page lasts while the standings change."""
    digest = sha256(ascii(identity).encode()).hexdigest()[:12]
    return f"{prefix}-{file_word(label)}-{digest}.html"


def _is_hidden(set_deals: list[SetDeal], hide_open: bool | None, deal: Deal) -> bool:
    if hide_open is False or not set_deals:
        return bool(hide_open)
    # A game on a closed deal would give away an open one that has the same cards under other rules.
    open_cards = {(one.deal.kind.name, one.deal.cards) for one in set_deals if not one.closed}
    return (deal.kind.name, deal.cards) in open_cards


def _check_no_hidden_game_stays(folder: SiteFolder, deals: list[DealPage], hidden_deals: list[Deal]) -> None:
    """Refuse if an edited page, which we never remove, shows a game that must now be hidden.

    We know such a page by its name or, if it was renamed, by its link to the deal's page.
    """
    hiding = [deal for deal in deals if deal.hides_games]
    game_pages = {entry.page_name for deal in hiding for entry in deal.entries}
    deal_pages = {deal.page for deal in hiding} | {_deal_page_name(deal) for deal in hidden_deals}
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
    # The page must show the score that was ranked.
    replay.game = replay.game.without_adjustments()
    if (replay.game.score, replay.game.move_count) != (row.score, row.move_count):
        raise UsageError("the replay has changed since it was ranked: rank it again", file=row.file)
    return replay_page(replay, way_back=deal_page)


def _seal(name: str, text: str) -> str:
    return _SEAL.format(sha256(f"{name}\n{text}".encode()).hexdigest())


def _is_sealed(page: Path) -> bool:
    if page.is_symlink() or not page.is_file():
        return False
    try:
        # Reading as text undoes any change of line endings, such as git makes on Windows.
        text = page.read_text(encoding="utf-8")
        return text.endswith(_seal(page.name, text[:-_SEAL_LENGTH]))
    except (OSError, UnicodeError):
        return False
