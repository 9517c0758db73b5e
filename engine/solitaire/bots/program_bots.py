"""Bots that are programs, and speak a line at a time."""

import os
import queue
import shlex
import shutil
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

from solitaire.core.errors import UsageError
from solitaire.core.observation import Observation, as_json
from solitaire.core.text import quote
from solitaire.workers import map_on

from .processes import MAX_LINE_BYTES, Arguments, BotProcess, OverlongLineError
from .referee import GAMES_AHEAD_FOR_EACH_JOB, Forfeit, Playthrough, Referee, too_slow

_SECONDS_TO_LEAVE = 1.0
# A shorter seed could be part of any variable by chance, and is no secret anyway.
_SHORTEST_SECRET = 8


class ProgramBot(NamedTuple):
    arguments: Arguments
    move_timeout: float
    start_timeout: float

    def play_all(self, referee: Referee, seeds: list[str], jobs: int) -> Generator[Playthrough, None, None]:
        """Each job is a thread with a process of its own. All are gone once the generator is closed."""
        environment = _environment_without(seeds)
        copies = [_RunningBot(self, environment) for _ in range(min(jobs, len(seeds)))]
        idle: queue.SimpleQueue[_RunningBot] = queue.SimpleQueue()
        for copy in copies:
            idle.put(copy)

        def play(number: int) -> Playthrough:
            copy = idle.get()
            try:
                return copy.play(referee, seeds[number - 1], number)
            finally:
                idle.put(copy)

        threads = ThreadPoolExecutor(len(copies))
        try:
            numbers = range(1, len(seeds) + 1)
            with closing(map_on(threads, play, numbers, jobs * GAMES_AHEAD_FOR_EACH_JOB)) as playthroughs:
                yield from playthroughs
            list(threads.map(_RunningBot.end_input, copies))
        finally:
            for copy in copies:
                copy.retire()
            threads.shutdown()
            for copy in copies:
                copy.stop()


def read_command(command: str | Sequence[str | os.PathLike[str]]) -> Arguments:
    """Raises `UsageError` unless the command names a program that is there."""
    is_windows = sys.platform == "win32"
    if isinstance(command, str):
        try:
            words = shlex.split(command, posix=not is_windows)
        except ValueError as error:
            raise UsageError(f"can't read the bot's command {quote(command)}: {str(error).lower()}") from None
    else:
        words = [os.fspath(word) for word in command]
    if not words or "\0" in "".join(words):
        raise UsageError("a bot's command must name a program, and can't hold a null character")
    program = words[0].strip('"') if is_windows else words[0]
    if shutil.which(program) is None:
        if os.path.isfile(program):
            raise UsageError(
                f"can't run the bot {quote(program)}: put its interpreter first, as in 'python bot.py', "
                "or make it executable and give its path, as in './bot'"
            )
        raise UsageError(f"can't run the bot {quote(program)}: there is no such program")
    return command if is_windows and isinstance(command, str) else words


class _RunningBot:
    """One copy of a bot, started when it is first asked and again after it was stopped."""

    def __init__(self, bot: ProgramBot, environment: dict[str, str]) -> None:
        self._bot, self._environment = bot, environment
        self._running: BotProcess | None = None
        # Another thread may retire this copy at any moment, and no process may start after that.
        self._lock = threading.Lock()
        self._is_retired = False

    def play(self, referee: Referee, seed: str, number: int) -> Playthrough:
        opening = f'{{"deal": {number}, '

        def ask(observation: Observation) -> str:
            return self._ask(f"{opening}{as_json(observation)[1:]}\n")

        playthrough = referee.play(seed, ask)
        # After a bad answer more may be on its way, which must not be taken for the next game's.
        if playthrough.fault not in (None, "max_moves"):
            self.stop()
        return playthrough

    def end_input(self) -> None:
        """End the bot's input, and give it a moment to save its work."""
        if self._running:
            self._running.pipes.end_input()
            self._running.exit_code(_SECONDS_TO_LEAVE)

    def retire(self) -> None:
        with self._lock:
            self._is_retired = True
            if self._running:
                self._running.kill()

    def stop(self) -> None:
        with self._lock:
            if self._running:
                self._running.kill()
                self._running.pipes.close()
                self._running = None

    def _ask(self, line: str) -> str:
        seconds = self._bot.move_timeout + (0 if self._running else self._bot.start_timeout)
        process = self._running or self._start()
        try:
            return (
                process.pipes.exchange(line.encode(), seconds).decode(errors="replace").removeprefix("\ufeff")
            )
        except TimeoutError:
            raise too_slow(seconds) from None
        except OverlongLineError:
            raise Forfeit("overlong", f"the answer is longer than {MAX_LINE_BYTES:,} bytes") from None
        except EOFError:
            raise Forfeit("crash", _how_it_ended(process.exit_code(_SECONDS_TO_LEAVE))) from None

    def _start(self) -> BotProcess:
        with self._lock:
            if self._is_retired:
                raise Forfeit("crash", "the arena has stopped")
            try:
                self._running = BotProcess(self._bot.arguments, self._environment)
            except OSError as cause:
                raise Forfeit("crash", f"the bot can't be started: {cause.strerror}") from None
            return self._running


def _how_it_ended(exit_code: int | None) -> str:
    if exit_code is None:
        return "the bot closed its output without an answer"
    cause = f"was ended by signal {-exit_code}" if exit_code < 0 else f"exited with code {exit_code}"
    return f"the bot {cause} before it answered"


def _environment_without(seeds: list[str]) -> dict[str, str]:
    """Our own variables lead to saved games, and a CI job may hold its seeds in another."""
    secrets = [seed for seed in seeds if len(seed) >= _SHORTEST_SECRET]
    everything = "\n".join(os.environ.values())
    exposed = [seed for seed in secrets if seed in everything]
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("SOLITAIRE_") and not any(seed in value for seed in exposed)
    }
