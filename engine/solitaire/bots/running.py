"""Running an arena: secret deals, each bot's games in turn, and the replays at the end."""

import os
import secrets
from collections.abc import Callable, Iterable
from contextlib import closing

from solitaire.core.errors import Interrupted, StorageError, UnfinishedError, UsageError
from solitaire.core.protocol import MAX_MOVES, RuleChoice
from solitaire.core.shuffle import clean_seed
from solitaire.core.text import counted, printable, quote
from solitaire.games import find_game, settle_rules
from solitaire.replay.folder import ReplayFolder
from solitaire.replay.model import Replay
from solitaire.replay.plain_files import file_word
from solitaire.replay.writer import inline, render
from solitaire.workers import usable_cores

from .lineup import Bots, line_up
from .referee import Playthrough, Referee
from .results import Arena, summed_up

USUAL_DEALS = 100
_MOST_DEALS = 1_000_000
_MOST_JOBS = 256
# The cards on show are enough to tell a right seed from a wrong one, so a bot could try every short seed.
_SEED_BYTES = 15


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
    lineup = line_up(bots, move_timeout=move_timeout, start_timeout=start_timeout, jobs=jobs)
    chosen = _chosen_seeds(deals, seeds)
    folder = None if save is None else ReplayFolder(save)
    playthroughs: dict[str, list[Playthrough]] = {name: [] for name in lineup}
    try:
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
    except KeyboardInterrupt:
        raise Interrupted(summed_up(referee, chosen, playthroughs)) from None
    except StorageError as error:
        raise UnfinishedError.after(error, summed_up(referee, chosen, playthroughs)) from None
    return summed_up(referee, chosen, playthroughs)


def _chosen_seeds(deals: int | None, seeds: Iterable[str | int] | None) -> list[str]:
    if deals is not None:
        _check_count("deals", deals, _MOST_DEALS)
    if seeds is None:
        return [secrets.token_hex(_SEED_BYTES) for _ in range(deals or USUAL_DEALS)]
    if isinstance(seeds, str | bytes) or not isinstance(seeds, Iterable):
        raise UsageError(f"give a list or a range of seeds, not {quote(str(seeds))} alone")
    # A bot would know the cards of a deal that it met twice.
    distinct = list(dict.fromkeys(clean_seed(str(seed)) for seed in seeds))
    if len(distinct) < (deals or 1):
        raise UsageError(
            f"{counted(len(distinct), 'different seed')} can't give {counted(deals or 1, 'deal')}"
        )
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
