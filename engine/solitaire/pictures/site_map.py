"""The pages of a contest's site, and the name of each."""

from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from solitaire.core.cards import names
from solitaire.core.deal import Deal
from solitaire.core.game import Game
from solitaire.dealing.new_game import deal_cards
from solitaire.games import find_game
from solitaire.ranking.rows import ScoreRow
from solitaire.ranking.standings import DealTable, Standings
from solitaire.replay.plain_files import file_word

from .page import MAX_PAGE_MOVES

INDEX = "index.html"
# With more deals than this, the standings have no column for each.
_MOST_DEAL_COLUMNS = 8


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
        leaders: dict[str | None, ScoreRow] = {}
        for row in self.table.rows:
            if row.rank == 1:
                leaders.setdefault(row.player, row)
        return list(leaders.values())

    def best_of(self, player: str | None) -> Entry | None:
        return next((entry for entry in self.entries if entry.row.player == player), None)


class Section(NamedTuple):
    """The part of the site for one game and rule set."""

    title: str
    rules: str
    standings: Standings
    deals: list[DealPage]

    @property
    def deal_columns(self) -> list[DealPage]:
        """The deals that get a column in the standings: none, unless the columns would add up."""
        if len(self.deals) > _MOST_DEAL_COLUMNS:
            return []
        for row in self.standings.rows:
            if sum(deal.best_of(row.player) is not None for deal in self.deals) < row.deals:
                return []
        return self.deals


def section_of(standings: Standings, is_hidden: Callable[[Deal], bool]) -> Section:
    kind = find_game(standings.game)
    deals = [
        _deal_page(standings, table, number, is_hidden)
        for number, table in enumerate(standings.deals, start=1)
    ]
    title = kind.title
    if standings.at_table:
        title += " at the table"
    elif standings.deck or standings.position:
        title += " with a player's own cards"
    return Section(title, kind.describe_rules(standings.rules), standings, deals)


def _deal_page(
    standings: Standings, table: DealTable, number: int, is_hidden: Callable[[Deal], bool]
) -> DealPage:
    start = deal_cards(
        standings.game, table.seed, deck=table.deck, position=table.position, **standings.rules
    )
    deal = start.deal
    page, hides_games = deal_page_name(deal), is_hidden(deal)
    entries = []
    seen: Counter[object] = Counter()
    for row in table.rows:
        outcome = row.player, row.score, row.move_count
        seen[outcome] += 1
        name = _page_name("game", row.player or "unnamed", page, outcome, seen[outcome])
        has_page = not hides_games and row.move_count <= MAX_PAGE_MOVES
        entries.append(Entry(row, name, has_page))
    unnamed = f"Own {_form(deal)} {number}" if table.seed is None else f"Seed {table.seed}"
    return DealPage(page, table.name or unnamed, start, table, entries, hides_games)


def deal_page_name(deal: Deal) -> str:
    cards = deal.seed or (names(deal.deck) if deal.deck else deal.position)
    return _page_name("deal", deal.seed or _form(deal), deal.kind.name, dict(deal.rules), _form(deal), cards)


def _form(deal: Deal) -> str:
    return "deck" if deal.position is None else "position"


def _page_name(prefix: str, label: str, *identity: object) -> str:
    """It depends on no other entry, so a link to the page lasts while the standings change."""
    digest = sha256(ascii(identity).encode()).hexdigest()[:12]
    return f"{prefix}-{file_word(label)}-{digest}.html"
