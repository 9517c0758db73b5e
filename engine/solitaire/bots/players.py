"""The two kinds of bot: a function that is called here, and a program that speaks a line at a time."""

import math
import os
import queue
import shlex
import shutil
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import NamedTuple

from solitaire.coaching import hint
from solitaire.core.errors import UsageError
from solitaire.core.observation import Observation
from solitaire.core.text import quote, shorten
from solitaire.workers import map_on, ordered_map

from .processes import MAX_LINE_BYTES, Arguments, BotProcess, OverlongLineError
from .referee import RESIGN, Forfeit, Playthrough, Referee

BotFunction = Callable[[Observation], str | Sequence[str]]

# Results come in order, so a job may run this far ahead of one slow game.
_GAMES_AHEAD_FOR_EACH_JOB = 50
_SECONDS_TO_LEAVE = 1.0
# A shorter seed could be part of any variable by chance, and is no secret anyway.
_SHORTEST_SECRET = 8


class FunctionBot(NamedTuple):
    function: BotFunction
    move_timeout: float

    def play_all(self, referee: Referee, seeds: list[str], jobs: int) -> Generator[Playthrough, None, None]:
        play = partial(referee.play, ask=self._ask)
        has_crashed = False
        with closing(ordered_map(play, seeds, jobs, backlog=_GAMES_AHEAD_FOR_EACH_JOB)) as playthroughs:
            for number, playthrough in enumerate(playthroughs, start=1):
                if playthrough.traceback and not has_crashed:
                    has_crashed = True
                    # This is where a program's crash shows too.
                    sys.stderr.write(f"A bot's first crash, on deal {number}:\n{playthrough.traceback}")
                yield playthrough._replace(traceback=None)

    def _ask(self, observation: Observation) -> str:
        started = time.monotonic()
        try:
            answer: object = self.function(observation)
        except (Exception, SystemExit) as error:
            bots_frames = error.__traceback__ and error.__traceback__.tb_next
            lines = traceback.format_exception(type(error), error, bots_frames)
            raise Forfeit("crash", f"the bot raised {shorten(repr(error), 200)}", "".join(lines)) from None
        # A function can't be stopped from outside, so it is timed once it has returned.
        if time.monotonic() - started > self.move_timeout:
            raise _too_slow(self.move_timeout)
        if isinstance(answer, str):
            return answer
        if isinstance(answer, Sequence) and all(isinstance(move, str) for move in answer):
            return " ".join(answer)
        raise Forfeit("unreadable", f"an answer is text or a list of moves, not {shorten(repr(answer))}")


def _follow_hint(observation: Observation) -> str | list[str]:
    advice = hint(observation)
    return advice.moves if advice.moves and not advice.stop else RESIGN


# Without a time limit, it plays the same games on any machine.
BUILTIN = FunctionBot(_follow_hint, move_timeout=math.inf)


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
            with closing(map_on(threads, play, numbers, jobs * _GAMES_AHEAD_FOR_EACH_JOB)) as playthroughs:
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
            return self._ask(f"{opening}{observation.to_json()[1:]}\n")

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
            return process.pipes.exchange(line.encode(), seconds).decode("utf-8-sig", errors="replace")
        except TimeoutError:
            raise _too_slow(seconds) from None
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


def _too_slow(seconds: float) -> Forfeit:
    return Forfeit("timeout", f"no answer within {seconds:g} s")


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
