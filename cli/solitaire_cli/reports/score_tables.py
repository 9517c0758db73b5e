"""High-score tables and standings as text, Markdown or CSV."""

import os
from collections.abc import Sequence
from hashlib import sha256

from solitaire import Report, ScoreTable
from solitaire.core.protocol import table_in_words
from solitaire.core.text import counted, printable, shorten
from solitaire.games import find_game
from solitaire.ranking import DealTable, ScoreRow, SkippedReplay, Standings, StandingsRow

from .. import output
from .tables import Cell, csv_text, markdown_text, replay_name, table

_CSV_KEYS = (
    *("rank", "score", "status", "move_count", "seed"),
    *("player", "file", "document", "assisted", "same_as"),
)
_PAR_CSV_KEYS = ("par", "par_proven", "par_move_count", "par_move_count_proven")
_STANDINGS_CSV_KEYS = ("rank", "player", "deals", "won", "total", "mean", "assisted", "same_as")
_OWN_DECKS = "own decks: no seed dealt these cards, so they may have been stacked"
_OPTIONAL_COLUMNS = ("deck", "par", "par moves", "entries", "note", "same as")
# So many rows fit in a job's summary.
_MOST_FILES = 1000

Columns = dict[str, Sequence[Cell]]


def title_line(title: str, *, markdown: bool) -> str:
    return f"# {markdown_text(title)}" if markdown else printable(title)


def as_text(scores: ScoreTable, *, markdown: bool, short_names: bool) -> str:
    rows = scores.rows
    files = [os.path.basename(row.file) if short_names else row.file for row in rows]
    columns: Columns = {
        "rank": [row.rank for row in rows],
        "score": [row.score for row in rows],
        **_adjustment_columns(rows),
        "par": [_par_text(row) for row in rows],
        "status": [f"{row.status} (assisted)" if row.assisted else row.status for row in rows],
        "moves": [row.move_count for row in rows],
        "par moves": [_par_moves_text(row) for row in rows],
        "seed": [_name(row.seed, markdown) for row in rows],
        "deck": [_deck_digest(row.deck) for row in rows],
        "player": [_name(row.player, markdown) for row in rows],
        "same as": [_name(row.same_as, markdown) for row in rows],
        "file": [replay_name(file, row.document) for file, row in zip(files, rows, strict=True)],
    }
    if scores.own_decks:
        del columns["seed"]
    title = f"{_heading(scores)}: {scores.played:,} played, {scores.won:,} won"
    return _section(title, columns, [*_heading_legend(scores), *_legend(columns)], markdown)


def standings_as_text(standings: Standings, *, markdown: bool) -> str:
    """The players, followed by the deals if those have a par to show, or any is closed."""
    rows, deals = standings.rows, standings.deals
    columns: Columns = {
        "rank": [row.rank for row in rows],
        "player": [_name(row.player or "(no name)", markdown) for row in rows],
        "deals": [row.deals for row in rows],
        "won": [row.won for row in rows],
        "total": [row.total for row in rows],
        "mean": [round(row.mean, 1) for row in rows],
        "note": ["assisted" if row.assisted else "" for row in rows],
        "same as": [_name(row.same_as, markdown) for row in rows],
    }
    legend = _heading_legend(standings)
    if any(row.deals < len(deals) for row in rows):
        legend.append(f"total: a missing deal counts as {deals[0].missing_score}, the score before any move")
    legend += _legend(columns)
    if any(game.adjusted_score is not None for deal in deals for game in deal.rows):
        legend.append("total: by the cards alone, without adjustments such as a clock")
    title = f"{_heading(standings)}: standings over {counted(len(deals), 'deal')}"
    text = _section(title, columns, legend, markdown)
    shows_deals = not rows or any(deal.closed or deal.par_proven is not None for deal in deals)
    return f"{text}\n\n{_deals_as_text(deals, markdown)}" if shows_deals else text


def files_as_markdown(reports: list[Report], tables: list[ScoreTable]) -> str:
    """A row for each true replay, in their order. The `tables` give the par, if they have it."""
    shown = reports[:_MOST_FILES]
    by_place = {(row.file, row.document): row for one in tables for row in one.rows}
    ranked = [by_place.get((report.file, report.document)) for report in shown]
    columns: Columns = {
        "file": [replay_name(report.file, report.document) for report in shown],
        "game": [find_game(report.game or "").heading(report.rules or {}) for report in shown],
        "seed": [_name(report.seed, markdown=True) for report in shown],
        "player": [_name(report.player, markdown=True) for report in shown],
        "status": [f"{report.status} (assisted)" if report.assisted else report.status for report in shown],
        "score": [report.card_score for report in shown],
        **_adjustment_columns(ranked),
        "par": [_par_text(row) if row else "" for row in ranked],
        "moves": [report.move_count for report in shown],
        "par moves": [_par_moves_text(row) if row else "" for row in ranked],
    }
    legend = _legend(columns)
    if len(shown) < len(reports):
        legend.append(f"These are the first {len(shown):,} of {len(reports):,}.")
    filled = {name: cells for name, cells in columns.items() if name not in ("seed", "player") or any(cells)}
    return _section("The replays", filled, legend, markdown=True)


def skipped_text(skipped: list[SkippedReplay]) -> str:
    lines = (f"  {one.error.kind}: {output.error_text(one.error)}" for one in skipped)
    return "\n".join([f"\nSkipped {counted(len(skipped), 'replay')} that failed to verify:", *lines])


def left_out_text(left_out: list[SkippedReplay], *, markdown: bool) -> str:
    heading = f"Left out {counted(len(left_out), 'replay')} on other cards or rules"
    if markdown:
        rows = [(one.error.file, one.error.line, one.error.message) for one in left_out]
        return f"\n### {heading}\n\n{table(('file', 'line', 'reason'), rows, markdown=True)}"
    return "\n".join([f"\n{heading}:", *(f"  {output.error_text(one.error)}" for one in left_out)])


def as_csv(tables: list[ScoreTable], *, with_par: bool) -> str:
    return _csv(tables, [*_CSV_KEYS, *(_PAR_CSV_KEYS if with_par else ()), "unchecked"])


def standings_as_csv(standings: list[Standings]) -> str:
    return _csv(standings, _STANDINGS_CSV_KEYS)


def _csv(tables: Sequence[ScoreTable | Standings], keys: Sequence[str]) -> str:
    rows = []
    for scores in tables:
        in_words = [find_game(scores.game).describe_rules(scores.rules), table_in_words(scores.rules)]
        rules = ". ".join(filter(None, in_words))
        for row in scores.rows:
            rows.append((scores.game, rules, _deck_cell(scores, row), *(getattr(row, key) for key in keys)))
    return csv_text(("game", "rules", "deck", *keys), rows)


def _deals_as_text(deals: list[DealTable], markdown: bool) -> str:
    is_any_closed = any(deal.closed for deal in deals)
    columns: Columns = {
        "deal": [_name(deal.name or deal.seed or _own_cards(deal), markdown) for deal in deals],
        "entries": ["closed" if deal.closed else "open" for deal in deals if is_any_closed],
        "par": [_par_text(deal) for deal in deals],
        "par moves": [_par_moves_text(deal) for deal in deals],
        "score": [deal.rows[0].score if deal.rows else None for deal in deals],
        "moves": [deal.rows[0].move_count if deal.rows else None for deal in deals],
        "player": [_leaders(deal, markdown) for deal in deals],
    }
    return _section("The best game on each deal", columns, _legend(columns), markdown)


def _leaders(deal: DealTable, markdown: bool) -> str:
    """The player of the first row, and how many others share its score."""
    players = [row.player for row in deal.best_of_each_player() if row.rank == 1]
    first = _name(players[0], markdown) if players else ""
    return f"{first}, tied with {counted(len(players) - 1, 'other')}" if len(players) > 1 else first


def _section(title: str, columns: Columns, legend: list[str], markdown: bool) -> str:
    columns = {name: cells for name, cells in columns.items() if name not in _OPTIONAL_COLUMNS or any(cells)}
    rows = list(zip(*columns.values(), strict=True))
    body = table(list(columns), rows, markdown=markdown) if rows else "Nobody has played yet."
    return "\n\n".join([f"### {title}", body, *legend]) if markdown else "\n".join([title, body, *legend])


def _legend(columns: Columns) -> list[str]:
    """A line for each column or mark that is shown and needs one."""
    pars = [str(cell) for cell in columns.get("par", ())]
    notes = [str(cell) for name in ("status", "note") for cell in columns.get(name, ())]
    lines = []
    if "adjusted" in columns:
        lines.append("score: by the cards alone. adjusted: with the replay's adjustments, such as a clock")
        lines.append("unchecked: the gains among those adjustments, which are taken on trust")
    if any("assisted" in note for note in notes):
        lines.append("assisted: played with undos, hints or other help")
    if any(columns.get("same as", ())):
        lines.append("same as: that player played the same cards in the same order on the same deal")
    if any(par.endswith("+") for par in pars):
        lines.append("par with +: the best score found, and a higher one may exist")
    if "none" in pars:
        lines.append("par of none: the deal can't be won")
    if "-" in pars:
        lines.append("par of -: no win was found, or cards are unknown")
    if any(columns.get("par moves", ())):
        lines.append("par moves: the fewest that a win takes. With <=, a shorter win may exist")
    return lines


def _par_text(row: ScoreRow | DealTable) -> str:
    if row.par_proven is None:
        return ""
    if row.par is None:
        return "none" if row.par_proven else "-"
    return str(row.par) if row.par_proven else f"{row.par}+"


def _par_moves_text(row: ScoreRow | DealTable) -> str:
    if row.par_move_count is None:
        return ""
    return str(row.par_move_count) if row.par_move_count_proven else f"<={row.par_move_count}"


def _heading(scores: ScoreTable | Standings) -> str:
    parts = [find_game(scores.game).heading(scores.rules)]
    if scores.own_decks:
        parts.append("own decks")
    if scores.position:
        parts.append(f"position {_digest(scores.position)}")
    if scores.at_table:
        parts.append("at the table")
    return ", ".join(parts)


def _heading_legend(scores: ScoreTable | Standings) -> list[str]:
    lines = [table_in_words(scores.rules), _OWN_DECKS if scores.own_decks else ""]
    return [line for line in lines if line]


def _adjustment_columns(rows: Sequence[ScoreRow | None]) -> Columns:
    adjusted = [row.adjusted_score if row else None for row in rows]
    if all(score is None for score in adjusted):
        return {}
    return {"adjusted": adjusted, "unchecked": [row.unchecked if row else None for row in rows]}


def _name(text: str | None, markdown: bool) -> str:
    return shorten(text or "", 200 if markdown else 40)


def _own_cards(deal: DealTable) -> str:
    """A short name for cards that no seed dealt."""
    return f"position {_digest(deal.position)}" if deal.position else f"deck {_deck_digest(deal.deck)}"


def _deck_cell(scores: ScoreTable | Standings, row: ScoreRow | StandingsRow) -> str:
    """What keeps the rows of different tables apart in CSV. It is empty for the table of seeded games."""
    if scores.own_decks:
        return _deck_digest(row.deck) if isinstance(row, ScoreRow) else "own decks"
    if scores.position:
        return f"position {_digest(scores.position)}"
    return "at the table" if scores.at_table else ""


def _deck_digest(deck: list[str] | None) -> str:
    return _digest(" ".join(deck)) if deck else ""


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]
