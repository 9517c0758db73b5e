"""The library's games and statistics as text."""

import os
import textwrap
from collections.abc import Sequence

from solitaire import Stats, StatsGroup
from solitaire.coaching import MAX_REVIEWED_MOVES
from solitaire.core.advice import Measure
from solitaire.core.text import counted, shorten
from solitaire.games import find_game
from solitaire.library.history import GameList, ListedGame
from solitaire.library.puzzle_record import PuzzleCount
from solitaire.library.saved_game import clock_text
from solitaire.progress import LATEST_GAMES, Period, Skill

from .. import output
from ..display import Display
from .tables import Cell, table

_MARKS = {"won": "W", "assisted": "w", "lost": "L", "unfinished": "-"}
_LEGEND = "W won or completed   w the same, with help   L lost   - unfinished"
_MOST_KINDS = 4
_WIDTH = 77
_TRENDS = {
    "better": "You are getting better: that gap is too wide for chance.",
    "worse": "You have been giving up more: that gap is too wide for chance.",
    "unclear": "These games show no clear trend.",
    None: f"A trend needs {2 * LATEST_GAMES} reviewed games.",
}
ROWS = 3
# A cell of a bar, from empty to full.
_ASCII_CELLS = " .#"
_BLOCK_CELLS = " ▁▂▃▄▅▆▇█"


def games_text(found: GameList) -> str:
    if not found.games:
        return "No games yet: start one with 'solitaire play'."
    lines = [table(("n", "game", "seed", "status", "score", "moves", "file"), map(_row, found.games))]
    if older := found.total - len(found.games):
        lines.append(
            f"... and {counted(older, 'older game')}: 'solitaire games --top {found.total}' lists all."
        )
    folder = output.path_text(os.path.dirname(found.games[0].file))
    return "\n".join([*lines, f"\n* is the current game. The files are in {folder}"])


def _row(entry: ListedGame) -> tuple[Cell, ...]:
    number = f"{'* ' if entry.current else ''}{entry.number}"
    status = f"broken ({entry.error.kind})" if entry.error else entry.status
    seed, name = shorten(entry.seed or "", 16), os.path.basename(entry.file)
    return number, entry.game, seed, status, entry.score, entry.move_count, name


def stats_text(found: Stats, display: Display, *, is_of_library: bool = True) -> str:
    parts = [_group_text(group, display, is_of_library) for group in found.groups]
    if not display.words and any(len(group.recent) > 1 for group in found.groups):
        parts.append(_LEGEND)
    if missing := sum(group.skill.missing for group in found.groups if group.skill):
        how_to_review = "run 'solitaire stats --review'" if is_of_library else "add --review"
        parts.append(f"{counted(missing, 'game')} not yet reviewed: {how_to_review} to see your skill.")
    if found.puzzles:
        parts.append(puzzles_text(found.puzzles))
    if found.puzzles_error:
        parts.append(f"Puzzles: {output.error_text(found.puzzles_error)}")
    return "\n\n".join(parts) or "No games played yet: start one with 'solitaire play'."


def puzzles_text(count: PuzzleCount | None) -> str:
    if count is None:
        return ""
    waiting = f" {counted(count.waiting, 'missed one')} will come back." if count.waiting else ""
    return f"Puzzles: {count.solved:,} solved of {count.tried:,} tried.{waiting}"


def _group_text(group: StatsGroup, display: Display, is_of_library: bool) -> str:
    is_for_points = find_game(group.game).is_played_for_points
    lines = [group.summary(), group.wins_text() if is_for_points else _scores(group)]
    if pace := _pace(group):
        lines.append(pace)
    if (dailies := group.dailies).played:
        verb = "completed" if is_for_points else "won"
        helped = f", and {dailies.assisted_wins:,} with help" if dailies.assisted_wins else ""
        lines.append(
            f"Dailies: {dailies.played:,} played, {dailies.won:,} {verb}{helped}. "
            f"Run: {counted(dailies.streak, 'day')}, best {dailies.best_streak:,}."
        )
    if len(group.recent) > 1 and not display.words:
        lines += _chart(group, display.unicode)
    if group.skill:
        lines += _skill_lines(group.skill, "help" if is_of_library else "hints or undos")
        if kinds := [one.kind for one in group.skill.kinds if one.kind != "other"]:
            lines.append(f"To practise: solitaire puzzle {group.game} --kind {kinds[0]}")
    if group.from_position:
        lines.insert(0, "With real cards, or from a position.")
    return "\n  ".join([find_game(group.game).heading(group.rules), *lines])


def _scores(group: StatsGroup) -> str:
    balance = "" if group.balance is None else f" Balance: {group.balance:+,}."
    return f"Best score: {group.best_score}. Mean: {group.mean_score:.1f}.{balance}"


def _pace(group: StatsGroup) -> str:
    sentences = []
    # A game for points is complete after a fixed number of moves.
    if group.mean_moves is not None and not find_game(group.game).is_played_for_points:
        sentences.append(f"Mean moves in a win: {group.mean_moves:.0f}.")
    if group.best_seconds is not None and group.mean_seconds is not None:
        sentences.append(
            f"Best time: {clock_text(group.best_seconds)}. Mean: {clock_text(group.mean_seconds)}."
        )
    return " ".join(sentences)


def _chart(group: StatsGroup, unicode: bool) -> list[str]:
    """A bar for the score of each recent game, over a mark for its result."""
    scores = [game.score for game in group.recent]
    lowest, highest = min(0, *scores), max(0, *scores)
    labels = (str(highest), "", str(lowest))
    margin = max(map(len, labels))
    rows = zip(labels, bar_rows(scores, lowest, highest, unicode=unicode), strict=True)
    lines = [f"{label:>{margin}} | {' '.join(row)}".rstrip() for label, row in rows]
    marks = " ".join(_MARKS[game.result] for game in group.recent)
    return [*lines, f"{'':{margin}}   {marks}  (latest)"]


def _skill_lines(skill: Skill, ruled_out: str) -> list[str]:
    """`ruled_out` names the help that the games are known not to have had."""
    lines = []
    if skill.mean_cost is not None and skill.mean_blunders is not None:
        whole = Period(skill.reviewed, skill.mean_cost, skill.mean_blunders)
        aim = "your chance to win" if skill.measure == "win_chance" else "your expected score"
        lines.append(f"Skill: what your moves gave up of {aim}, per game.")
        periods = {f"{counted(skill.reviewed, 'game')} without {ruled_out}": whole}
        if skill.latest and skill.earlier:
            periods[f"the last {skill.latest.reviewed}"] = skill.latest
            periods[f"the {skill.earlier.reviewed:,} before"] = skill.earlier
        lines += _period_rows(periods, skill.measure)
        if skill.earlier:
            lines.append(f"  {_TRENDS[skill.trend]}")
    if skill.kinds:
        lines.append("Your commonest errors:")
    for kind in skill.kinds[:_MOST_KINDS]:
        cost = _points(kind.cost, skill.measure, digits=0 if skill.measure == "win_chance" else 1)
        line = f"{kind.description}: {counted(kind.count, 'time')}, {cost}"
        lines += textwrap.wrap(line, _WIDTH, initial_indent="  ", subsequent_indent="    ")
    if skill.too_long:
        games = counted(skill.too_long, "game")
        lines.append(f"Skill leaves out {games} of over {MAX_REVIEWED_MOVES:,} moves, too long to review.")
    return lines


def _period_rows(periods: dict[str, Period], measure: Measure) -> list[str]:
    costs = [_points(period.mean_cost, measure, digits=1) for period in periods.values()]
    name_width, cost_width = max(map(len, periods)), max(map(len, costs))
    return [
        f"  {name:<{name_width}}  {cost:>{cost_width}}  {period.mean_blunders:.1f} blunders"
        for (name, period), cost in zip(periods.items(), costs, strict=True)
    ]


def _points(cost: float, measure: Measure, *, digits: int) -> str:
    if measure == "win_chance":
        return f"{100 * cost:,.{digits}f} percentage points"
    return f"{cost:,.{digits}f} points"


def bar_rows(values: Sequence[float], lowest: float, highest: float, *, unicode: bool) -> list[str]:
    """A column for each value, and the top row first. Even the lowest bar shows."""
    cells = _BLOCK_CELLS if unicode else _ASCII_CELLS
    steps = len(cells) - 1
    steps_a_unit = steps * ROWS / (highest - lowest or 1)
    heights = [max(1, round((value - lowest) * steps_a_unit)) for value in values]
    return [
        "".join(cells[max(0, min(height - row * steps, steps))] for height in heights)
        for row in reversed(range(ROWS))
    ]
