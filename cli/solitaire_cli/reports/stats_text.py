"""A player's record as text, with a chart of the latest games."""

from solitaire import Stats, StatsGroup
from solitaire.core.text import counted
from solitaire.games import find_game
from solitaire.library.puzzle_record import PuzzleCount
from solitaire.library.saved_game import clock_text

from ..terminal import output
from .bars import bar_rows
from .skill_text import skill_lines

_MARKS = {"won": "W", "assisted": "w", "lost": "L", "unfinished": "-"}
_LEGEND = "W won or completed   w the same, with help   L lost   - unfinished"


def stats_text(found: Stats, *, unicode: bool = False, is_of_library: bool = True) -> str:
    parts = [_group_text(group, unicode, is_of_library) for group in found.groups]
    if any(len(group.recent) > 1 for group in found.groups):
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


def _group_text(group: StatsGroup, unicode: bool, is_of_library: bool) -> str:
    scores = f"Best score: {group.best_score}. Mean: {group.mean_score:.1f}."
    if group.balance is not None:
        scores += f" Balance: {group.balance:+,}."
    lines = [group.summary(), scores]
    if pace := _pace(group):
        lines.append(pace)
    if (dailies := group.dailies).played:
        helped = f", and {dailies.assisted_wins:,} with help" if dailies.assisted_wins else ""
        lines.append(
            f"Dailies: {dailies.played:,} played, {dailies.won:,} won{helped}. "
            f"Run: {counted(dailies.streak, 'day')}, best {dailies.best_streak:,}."
        )
    if len(group.recent) > 1:
        lines += _chart(group, unicode)
    if group.skill:
        lines += skill_lines(group.skill, "help" if is_of_library else "hints or undos")
    if group.from_position:
        lines.insert(0, "With real cards, or from a position.")
    return "\n  ".join([find_game(group.game).heading(group.rules), *lines])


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
