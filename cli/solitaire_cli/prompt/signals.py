"""Signals while the prompt has the terminal."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NoReturn

_KILLED_BY_SIGNAL = 128


def termination_unwinds() -> AbstractContextManager[None]:
    """A kill or a closed terminal raises `SystemExit`, so the time is saved and the screen given back."""

    def leave(number: int, _frame: object) -> NoReturn:
        raise SystemExit(_KILLED_BY_SIGNAL + number)

    return _on_termination(leave)


def termination_ignored() -> AbstractContextManager[None]:
    """For a last save. Closing a terminal ends its input and sends several signals, in any order."""
    return _on_termination(lambda _number, _frame: None)


@contextmanager
def _on_termination(handler: Callable[[int, object], None]) -> Iterator[None]:
    numbers = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
    usual = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, usual_handler in usual.items():
            signal.signal(number, usual_handler)


@contextmanager
def while_suspended(pause: Callable[[], AbstractContextManager[None]]) -> Iterator[None]:
    """The time between Ctrl-Z and `fg` is spent inside `pause()`."""
    if sys.platform == "win32":
        yield
        return

    def suspend(number: int, _frame: object) -> None:
        signal.signal(number, usual)
        with pause():
            signal.raise_signal(number)
        signal.signal(number, suspend)

    usual = signal.signal(signal.SIGTSTP, suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, usual)
