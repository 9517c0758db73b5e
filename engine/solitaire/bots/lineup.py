"""The bots that a caller gives, named and ready to play. Functions are run here, and programs apart."""

import math
import os
import pickle
import re
import shutil
import sys
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from solitaire.coaching import hint
from solitaire.core.errors import UsageError
from solitaire.core.observation import Observation
from solitaire.core.text import quote, shorten
from solitaire.workers import ordered_map

from .program_bots import ProgramBot, read_command
from .referee import GAMES_AHEAD_FOR_EACH_JOB, RESIGN, Forfeit, Playthrough, Referee, too_slow

BotFunction = Callable[[Observation], str | Sequence[str]]
Bot = BotFunction | str | Sequence[str | os.PathLike[str]]
Bots = BotFunction | str | Iterable[Bot] | Mapping[str, Bot]

# The NAME of NAME=COMMAND. Text with a path, an option or a quoted word is part of a command instead.
_WORD_OF_NAME = r"""(?!'|-\S)[^\s=/\\"]+"""
_NAMED_COMMAND = re.compile(rf"({_WORD_OF_NAME}(?: +{_WORD_OF_NAME})*)=(.*)", re.DOTALL)


class FunctionBot(NamedTuple):
    function: BotFunction
    move_timeout: float

    def play_all(self, referee: Referee, seeds: list[str], jobs: int) -> Generator[Playthrough, None, None]:
        play = partial(referee.play, ask=self._ask)
        has_crashed = False
        with closing(ordered_map(play, seeds, jobs, backlog=GAMES_AHEAD_FOR_EACH_JOB)) as playthroughs:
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
            raise too_slow(self.move_timeout)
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


def line_up(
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
