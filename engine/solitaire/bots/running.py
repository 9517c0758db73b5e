"""Running an arena: secret deals, each bot's games in turn, the results with 95 % intervals, and replays."""

import os
import pickle
import re
import secrets
import shutil
import statistics
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations

from solitaire.core.errors import RequirementError, UsageError
from solitaire.core.intervals import mean_interval, paired_share_interval, wilson_interval
from solitaire.core.protocol import MAX_MOVES, WINNING_STATUSES, RuleChoice, RuleValues, Status
from solitaire.core.results import Result
from solitaire.core.text import counted, printable, quote, shorten
from solitaire.deal_sources import distinct_seeds
from solitaire.games import find_game, settle_rules
from solitaire.ranking import shared_ranks
from solitaire.replay.model import Replay
from solitaire.replay.storage import ReplayFolder, file_word
from solitaire.replay.writer import inline, render
from solitaire.workers import keeping_result, usable_cores

from .players import BUILTIN, BotFunction, FunctionBot, ProgramBot, read_command
from .referee import Fault, Playthrough, Referee


@dataclass(frozen=True, slots=True)
class ArenaGame(Result):
    """`deal` counts from 1. A forfeited game has the kind of fault as `forfeit`, and its `reason`."""

    deal: int
    status: Status
    score: int
    move_count: int
    forfeit: Fault | None
    reason: str | None


@dataclass(frozen=True, repr=False)
class BotResult(Result):
    """`rank` is by mean score. Intervals are `[low, high]`. `score_interval` is None after a single game."""

    name: str
    played: int
    won: int
    win_rate: float
    win_interval: list[float]
    mean_score: float
    score_interval: list[float] | None
    forfeits: int
    games: list[ArenaGame]
    rank: int

    def __repr__(self) -> str:
        figures = f"played={self.played} won={self.won} mean_score={self.mean_score:.2f}"
        return f"<BotResult {self.name!r} {figures} forfeits={self.forfeits}>"


@dataclass(frozen=True)
class Difference(Result):
    """The `first` bot's figures less the `second`'s, deal by deal, over the `deals` that both played."""

    first: str
    second: str
    deals: int
    win_rate: float
    win_interval: list[float]
    mean_score: float
    score_interval: list[float] | None


@dataclass(frozen=True, repr=False)
class Arena(Result):
    """`bots` are in the order given. If the arena was `interrupted`, those that had not played are absent."""

    game: str
    rules: RuleValues
    bots: list[BotResult]
    differences: list[Difference]
    seeds: list[str]
    interrupted: bool

    def __repr__(self) -> str:
        return f"<Arena of {counted(len(self.seeds), 'deal')}: {self.bots}>"

    def unmet(
        self,
        *,
        min_win_rate: float | None = None,
        min_mean_score: float | None = None,
        max_forfeits: int | None = None,
    ) -> RequirementError | None:
        """An error that names each bot that misses a figure, or None. A win rate runs from 0 to 1."""
        reasons = []
        for bot in self.bots:
            name = quote(bot.name)
            if min_win_rate is not None and bot.win_rate < min_win_rate:
                reasons.append(f"{name} has a win rate of {bot.win_rate:g}, below {min_win_rate:g}")
            if min_mean_score is not None and bot.mean_score < min_mean_score:
                reasons.append(f"{name} has a mean score of {bot.mean_score:g}, below {min_mean_score:g}")
            if max_forfeits is not None and bot.forfeits > max_forfeits:
                reasons.append(f"{name} forfeited {counted(bot.forfeits, 'game')}, more than {max_forfeits}")
        return RequirementError("; ".join(reasons)) if reasons else None


def summed_up(referee: Referee, seeds: list[str], playthroughs: dict[str, list[Playthrough]]) -> Arena:
    means = {
        name: statistics.fmean(game.score for game in games) for name, games in playthroughs.items() if games
    }
    falling = sorted(means.values(), reverse=True)
    ranks = dict(zip(falling, shared_ranks(falling), strict=True))
    bots = [_bot_result(name, playthroughs[name], ranks[mean]) for name, mean in means.items()]
    differences = [_difference(first, second) for first, second in combinations(bots, 2)]
    is_whole = all(len(games) == len(seeds) for games in playthroughs.values())
    return Arena(referee.kind.name, referee.rules, bots, differences, seeds, interrupted=not is_whole)


def against_the_leader(arena: Arena) -> list[tuple[BotResult, Difference | None]]:
    """The bots, best first, each with its figures less the first one's."""
    ranked = sorted(arena.bots, key=lambda bot: (bot.rank, -bot.win_rate, bot.forfeits))
    return [(bot, None if bot is ranked[0] else _difference(bot, ranked[0])) for bot in ranked]


def _bot_result(name: str, playthroughs: list[Playthrough], rank: int) -> BotResult:
    games = [
        ArenaGame(number, game.status, game.score, len(game.moves), game.fault, game.reason)
        for number, game in enumerate(playthroughs, start=1)
    ]
    won, scores = sum(map(_is_won, games)), [game.score for game in games]
    return BotResult(
        name=name,
        played=len(games),
        won=won,
        win_rate=won / len(games),
        win_interval=wilson_interval(won, len(games)),
        mean_score=statistics.fmean(scores),
        score_interval=mean_interval(scores),
        forfeits=sum(game.forfeit is not None for game in games),
        games=games,
        rank=rank,
    )


def _difference(first: BotResult, second: BotResult) -> Difference:
    pairs = list(zip(first.games, second.games, strict=False))
    win_gaps = [_is_won(one) - _is_won(other) for one, other in pairs]
    score_gaps = [one.score - other.score for one, other in pairs]
    return Difference(
        first=first.name,
        second=second.name,
        deals=len(pairs),
        win_rate=statistics.fmean(win_gaps),
        win_interval=paired_share_interval(win_gaps.count(1), win_gaps.count(-1), len(pairs)),
        mean_score=statistics.fmean(score_gaps),
        score_interval=mean_interval(score_gaps),
    )


def _is_won(game: ArenaGame) -> bool:
    return game.status in WINNING_STATUSES


Bot = BotFunction | str | Sequence[str | os.PathLike[str]]
Bots = BotFunction | str | Iterable[Bot] | Mapping[str, Bot]

USUAL_DEALS = 100
_MOST_DEALS = 1_000_000
_MOST_JOBS = 256
# The cards on show are enough to tell a right seed from a wrong one, so a bot could try every short seed.
_SEED_BYTES = 15
# The NAME of NAME=COMMAND. Text with a path, an option or a quoted word is part of a command instead.
_WORD_OF_NAME = r"""(?!'|-\S)[^\s=/\\"]+"""
_NAMED_COMMAND = re.compile(rf"({_WORD_OF_NAME}(?: +{_WORD_OF_NAME})*)=(.*)", re.DOTALL)


def arena(
    game_name: str,
    bots: Bots,
    *,
    deals: int | None = None,
    seeds: Iterable[str | int] | None = None,
    move_timeout: float = 10,
    start_timeout: float = 0,
    max_moves: int = 2000,
    jobs: int | None = 1,
    save: str | os.PathLike[str] | None = None,
    progress: Callable[[], None] | None = None,
    **rules: RuleChoice,
) -> Arena:
    """Let every bot play the same deals, and see only what a player would. This is not a sandbox.

    `bots` is a list, or a dict by name. A bot is a function from an `Observation` to moves or `resign`; a
    program's command, as text or a list of arguments; or `builtin`. In a list, `NAME=COMMAND` gives a name.
    They play `deals` secret deals (100), or the given `seeds`, of which `deals` takes the first so many.

    A bad answer, a crash, an answer later than `move_timeout` seconds, or a game longer than `max_moves`
    forfeits that game at its score so far. A program has `start_timeout` seconds more for its first answer.
    A function's first crash is shown on standard error. `jobs` copies of a bot play at once (None: one for
    each core). `save` is a folder for the replays, and `progress` is called after each game.

    Ctrl-C raises `Interrupted`, and a failed save or worker `UnfinishedError`. Each has a `result` so far.
    """
    kind = find_game(game_name)
    _check_count("max_moves", max_moves, MAX_MOVES)
    jobs = min(usable_cores(), _MOST_JOBS) if jobs is None else jobs
    _check_count("jobs", jobs, _MOST_JOBS)
    _check_timeouts(move_timeout, start_timeout)
    referee = Referee(kind, settle_rules(kind, rules), max_moves)
    lineup = _line_up(bots, move_timeout=move_timeout, start_timeout=start_timeout, jobs=jobs)
    chosen = _chosen_seeds(deals, seeds)
    folder = None if save is None else ReplayFolder(save)
    playthroughs: dict[str, list[Playthrough]] = {name: [] for name in lineup}
    with keeping_result(lambda: summed_up(referee, chosen, playthroughs)):
        try:
            for name, bot in lineup.items():
                with closing(bot.play_all(referee, chosen, jobs)) as games:
                    for playthrough in games:
                        playthroughs[name].append(playthrough)
                        if progress:
                            progress()
        finally:
            # A replay holds its seed, so none is written while a bot still runs.
            if folder:
                _save(folder, referee, chosen, playthroughs)
    return summed_up(referee, chosen, playthroughs)


def _chosen_seeds(deals: int | None, seeds: Iterable[str | int] | None) -> list[str]:
    if deals is not None:
        _check_count("deals", deals, _MOST_DEALS)
    if seeds is None:
        return [secrets.token_hex(_SEED_BYTES) for _ in range(deals or USUAL_DEALS)]
    # A bot would know the cards of a deal that it met twice.
    distinct = distinct_seeds(seeds)
    if len(distinct) < (needed := deals or 1):
        raise UsageError(f"{counted(len(distinct), 'different seed')} can't give {counted(needed, 'deal')}")
    return distinct[:deals]


def _check_count(name: str, count: int, most: int) -> None:
    if not (isinstance(count, int) and 1 <= count <= most):
        raise UsageError(f"{name} is a whole number from 1 to {most:,}, not {count!r}")


def _check_timeouts(move_timeout: float, start_timeout: float) -> None:
    if not (isinstance(move_timeout, int | float) and move_timeout > 0):
        raise UsageError(f"the time for a move is a number of seconds above 0, not {move_timeout!r}")
    if not (isinstance(start_timeout, int | float) and start_timeout >= 0):
        raise UsageError(f"the time to start is a number of seconds, 0 or more, not {start_timeout!r}")


def _save(
    folder: ReplayFolder, referee: Referee, seeds: list[str], playthroughs: dict[str, list[Playthrough]]
) -> None:
    for place, (name, games) in enumerate(playthroughs.items(), start=1):
        for seed, playthrough in zip(seeds, games, strict=False):
            game = referee.deal(seed)
            game.apply(" ".join(playthrough.moves))
            notes = {"notes": inline(_forfeit_note(playthrough))} if playthrough.fault else None
            text = render(Replay(game, player=printable(name)), other_keys=notes)
            folder.add(f"{place}-{file_word(name)}", seed, text)


def _forfeit_note(playthrough: Playthrough) -> str:
    note = f"Forfeited ({playthrough.fault}): {printable(playthrough.reason or '')}."
    return note if playthrough.answer is None else f'{note} The bot answered "{playthrough.answer}".'


def _line_up(
    bots: Bots, *, move_timeout: float, start_timeout: float, jobs: int
) -> dict[str, FunctionBot | ProgramBot]:
    """Every bot is checked now, so that a slip in the last one doesn't waste the games of the others."""
    ready: dict[str, FunctionBot | ProgramBot] = {}
    for name, bot in _named(bots).items():
        if bot == "builtin":
            ready[name] = BUILTIN
        elif callable(bot):
            if jobs > 1:
                _check_sendable(name, bot)
            ready[name] = FunctionBot(bot, move_timeout)
        else:
            ready[name] = ProgramBot(read_command(bot), move_timeout, start_timeout)
    if not ready:
        raise UsageError("an arena needs at least one bot")
    return ready


def _named(bots: Bots) -> dict[str, Bot]:
    if isinstance(bots, Mapping):
        return {str(name): _checked(bot) for name, bot in bots.items()}
    several = bots if isinstance(bots, Iterable) and not isinstance(bots, str) else [bots]
    named: dict[str, Bot] = {}
    for given_name, bot in (_split_name(_checked(one)) for one in several):
        if given_name in named:
            raise UsageError(f"two bots are named {quote(given_name)}")
        name = plain_name = given_name or _name_of(bot)
        copies = 1
        while name in named:
            copies += 1
            name = f"{plain_name} ({copies})"
        named[name] = bot
    return named


def _split_name(bot: Bot) -> tuple[str | None, Bot]:
    """Split `NAME=COMMAND`, unless the first word is a program, as in `env A=1 ./bot`."""
    found = _NAMED_COMMAND.fullmatch(bot) if isinstance(bot, str) else None
    if found and not shutil.which(found[0].split()[0]):
        return found[1], found[2].strip()
    return None, bot


def _checked(bot: object) -> Bot:
    if callable(bot) or isinstance(bot, str):
        return bot
    if isinstance(bot, Sequence) and all(isinstance(word, str | os.PathLike) for word in bot):
        return bot
    raise UsageError(f"a bot is a function, a command or 'builtin', not {shorten(repr(bot))}")


def _name_of(bot: Bot) -> str:
    if callable(bot):
        return getattr(bot, "__name__", type(bot).__name__)
    return bot if isinstance(bot, str) else " ".join(map(str, bot))


def _check_sendable(name: str, function: BotFunction) -> None:
    try:
        pickle.dumps(function)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise UsageError(
            f"the bot {quote(name)} can't be sent to another process: define it at the top level of a "
            "module, or use one job"
        ) from None
