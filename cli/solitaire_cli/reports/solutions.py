"""What `solve` and `survey` print."""

from solitaire import Progress, Solution, Survey
from solitaire.core.cards import names
from solitaire.core.style import Style, wrapped
from solitaire.core.text import counted
from solitaire.exchange import read_deal
from solitaire.games import find_game
from solitaire.replay.writer import move_lines

from .tables import csv_text

_STOP_REASONS = {
    "time": "ran out of time (see --timeout)",
    "nodes": "ran out of nodes (see --max-nodes)",
    "memory": "ran out of memory (see --max-memory)",
    "interrupt": "was interrupted",
}


def solution_text(solution: Solution) -> str:
    why = [wrapped(solution.why, Style())] if solution.why else []
    return "\n".join([*_summary(solution), *why, *move_lines(solution.moves)])


def _summary(solution: Solution) -> list[str]:
    moves, nodes = counted(len(solution.moves), "move"), counted(solution.nodes, "position")
    if solution.samples and solution.score is None:
        return _chances(solution)
    if solution.verdict is None and solution.score is None:
        return [
            "The best score can't be known, because the cards to come are not. 'solitaire hint' has the odds."
        ]
    if solution.verdict is None:
        return [f"The best possible score is {solution.score}, in {moves}."]
    if solution.score is None and solution.stopped_by:
        return [f"unknown: the search {_STOP_REASONS[solution.stopped_by]} after {nodes}"]
    if solution.score is None:
        return [f"{solution.verdict}: no line wins from here ({nodes} searched)"]
    if solution.goal == "win":
        return [f"winnable in {moves}, with a score of {solution.score} ({nodes} searched)"]
    return _best_line(solution, moves, nodes)


def _best_line(solution: Solution, moves: str, nodes: str) -> list[str]:
    standing = "proven best" if solution.proven else "best found"
    if solution.goal == "moves":
        result = f"a win in {moves}, scoring {solution.score}"
    elif solution.verdict == "winnable":
        result = f"a score of {solution.score}, won in {moves}"
    else:
        result = f"a score of {solution.score}, in {moves}"
    lines = [f"{standing}: {result} ({nodes} searched)"]
    if solution.verdict == "unwinnable":
        lines.append("No line wins from here.")
    if not solution.proven:
        if solution.goal == "moves":
            bound = f"No win takes fewer than {counted(solution.bound or 0, 'move')}."
        else:
            bound = f"No line scores more than {solution.bound}."
        if solution.stopped_by:
            lines.append(f"{bound} The search {_STOP_REASONS[solution.stopped_by]}.")
        else:
            lines.append(f"{bound} Add --prove to close the gap.")
    return lines


def _chances(solution: Solution) -> list[str]:
    assert solution.samples and solution.interval and solution.winnable_share is not None
    if solution.verdict == "unwinnable":
        return ["unwinnable: no line wins from here, however the unknown cards lie"]
    low, high = (f"{100 * share:.0f} %" for share in solution.interval)
    ways = counted(sum(solution.samples.values()), "way")
    undecided = f", and {solution.samples['unknown']:,} undecided" if solution.samples["unknown"] else ""
    doubt = "exact" if solution.exact else f"95 % interval {low} to {high}"
    is_always_won = solution.exact and solution.winnable_share == 1
    lines = [
        f"unknown: {'the winning line' if is_always_won else 'it'} depends on cards that have not been seen",
        f"Of {'the ' if solution.exact else ''}{ways} in which they might lie, "
        f"{solution.samples['winnable']:,} can be won{undecided}: "
        f"{100 * solution.winnable_share:.0f} % ({doubt}).",
        "That is for a player who knows every card. 'solitaire hint' advises one who doesn't.",
    ]
    if solution.stopped_by:
        lines.append(f"The search {_STOP_REASONS[solution.stopped_by]}.")
    return lines


def progress_text(progress: Progress, goal: str) -> str:
    unit = "moves" if goal == "moves" else "points"
    best = "no win yet" if progress.best is None else f"best {progress.best} {unit}"
    return f"{best}, bound {progress.bound}, {progress.nodes:,} positions (Ctrl-C stops)"


def survey_csv(survey: Survey) -> str:
    """Each row has the rules too, so that joined files keep their meaning."""
    rows = [row.to_dict() | survey.summary.rules for row in survey.deals]
    for row, surveyed in zip(rows, survey.deals, strict=True):
        if surveyed.deal and "\n" in surveyed.deal:
            # A board has several lines, and its cards in dealing order have one.
            row["deal"] = " ".join(names(read_deal(find_game(survey.summary.game), surveyed.deal).deck))
    return csv_text(list(rows[0]), (list(row.values()) for row in rows))
