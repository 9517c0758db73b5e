"""From the bots that a caller gives to named bots that are ready to play."""

import os
import pickle
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence

from solitaire.core.errors import UsageError
from solitaire.core.text import quote, shorten

from .function_bots import BUILTIN, BotFunction, FunctionBot
from .program_bots import ProgramBot, read_command

Bot = BotFunction | str | Sequence[str | os.PathLike[str]]
Bots = BotFunction | str | Iterable[Bot] | Mapping[str, Bot]

# A name may be any folder's, but holds no path, no option and no quoted word, which belong to a command.
_WORD_OF_NAME = r"""(?!'|-\S)[^\s=/\\"]+"""
_NAMED_COMMAND = re.compile(rf"({_WORD_OF_NAME}(?: +{_WORD_OF_NAME})*)=(.*)", re.DOTALL)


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
    """Of `NAME=COMMAND`. Where the first word is a program, as in `env A=1 ./bot`, the = is the command's."""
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
