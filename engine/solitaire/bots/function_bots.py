"""Bots that are Python functions, ours among them."""

import math
import sys
import time
import traceback
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from solitaire.coaching import hint
from solitaire.core.observation import Observation
from solitaire.core.text import shorten
from solitaire.workers import ordered_map

from .referee import RESIGN, Forfeit, Playthrough, Referee, too_slow

BotFunction = Callable[[Observation], str | Sequence[str]]
_GAMES_AHEAD_FOR_EACH_JOB = 50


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
