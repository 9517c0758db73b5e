"""Signals while the prompt has the terminal."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NoReturn, Protocol

_KILLED_BY_SIGNAL = 128


class Keyboard(Protocol):
    def fileno(self) -> int: ...

    def cooked_mode(self) -> AbstractContextManager[None]: ...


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


@contextmanager
def ctrl_c_interrupts(keyboard: Keyboard) -> Iterator[None]:
    """The screen reads Ctrl-C as a key. During long work nothing reads keys, so it has to be a signal."""
    if sys.platform == "win32":
        with keyboard.cooked_mode():
            yield
        return
    import termios

    # Cooked mode would also echo, and so write all that is typed ahead over the screen.
    raw = termios.tcgetattr(keyboard.fileno())
    *flags, local_flags, input_speed, output_speed, keys = raw
    keys = list(keys)
    # The value that turns a key off is 0 on Linux, and 0xff on macOS and the BSDs.
    keys[termios.VSUSP] = keys[termios.VQUIT] = os.fpathconf(keyboard.fileno(), "PC_VDISABLE")
    with_signals = [*flags, local_flags | termios.ISIG, input_speed, output_speed, keys]
    termios.tcsetattr(keyboard.fileno(), termios.TCSANOW, with_signals)
    try:
        yield
    finally:
        termios.tcsetattr(keyboard.fileno(), termios.TCSANOW, raw)
