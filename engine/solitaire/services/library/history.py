"""What the user's library holds, and how a game stands against it."""

from dataclasses import dataclass

from solitaire.core.errors import SolitaireError, StorageError, UsageError
from solitaire.core.protocol import RuleValues, Status
from solitaire.core.results import Result
from solitaire.replay.model import Replay
from solitaire.replay.verifier import Report
from solitaire.services.scores.stats import StatsGroup, group_of

from . import game_files, result_index
from .result_index import Outcome


@dataclass(frozen=True, slots=True)
class ListedGame(Result):
    """What could not be worked out of a file that has an `error` is None."""

    number: int
    current: bool
    file: str
    game: str | None
    seed: str | None
    rules: RuleValues | None
    player: str | None
    status: Status | None
    score: int | None
    move_count: int | None
    error: SolitaireError | None


@dataclass(frozen=True)
class GameList(Result):
    """`total` counts the whole library, of which `games` may be only the newest."""

    games: list[ListedGame]
    total: int


@dataclass(frozen=True)
class Standing(Result):
    """`earlier_best` is the score that the game had to beat, and `record` counts the game as the latest."""

    earlier_best: int | None
    record: StatsGroup


def games(*, limit: int | None = None, jobs: int | None = 1) -> GameList:
    """The library's games, newest first.

    Raises `StorageError` if its folder can't be read, and `UsageError` for a `limit` below 1.
    """
    if limit is not None and limit < 1:
        raise UsageError(f"limit is 1 or more, not {limit}")
    files, current = game_files.game_files(), game_files.current_file()
    findings = result_index.findings(files, jobs=jobs)
    listed = [
        _listed(number, path, path == current, findings[path][0])
        for number, path in enumerate(files[:limit], start=1)
    ]
    return GameList(listed, len(files))


def standing(replay: Replay, *, leaving_out: str | None = None, jobs: int | None = None) -> Standing:
    """How a game stands against those in the library. `leaving_out` is its own file, if it has one."""
    own = Outcome.of_replay(replay)
    others = [
        outcome for outcome in _played(leaving_out, jobs) if outcome.rule_set.group == own.rule_set.group
    ]
    rivals = (outcome.score for outcome in others if outcome.rule_set.contest == own.rule_set.contest)
    return Standing(max(rivals, default=None), group_of([*others, own]))


def _played(leaving_out: str | None, jobs: int | None) -> list[Outcome]:
    """The library's games that have a move, oldest first."""
    try:
        files = game_files.game_files()[::-1]
    except StorageError:
        # A game in a named file doesn't need the library, so its faults must not spoil the ending.
        return []
    # A game that is kept elsewhere, or nowhere, writes nothing in the library.
    findings = result_index.findings(files, may_write=leaving_out in files, jobs=jobs)
    if leaving_out is not None:
        findings.pop(game_files.name_in_library(leaving_out), None)
    results = (result for in_file in findings.values() for result in in_file)
    return [result for result in results if isinstance(result, Outcome) and result.move_count]


def _listed(number: int, path: str, is_current: bool, found: Outcome | Report) -> ListedGame:
    if isinstance(found, Report):
        game, rules, error = found.game, found.rules, found.error
    else:
        game, rules, error = found.rule_set.game, dict(found.rule_set.rules), None
    result = (found.status, found.score, found.move_count)
    return ListedGame(number, is_current, path, game, found.seed, rules, found.player, *result, error)
