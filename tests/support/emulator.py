"""Runs the program in an emulated terminal, and reads its screen as a person would."""

import os
import time

import pexpect
import pyte

import solitaire

ENTER, TAB, ESCAPE, CTRL_C, CTRL_D = "\r", "\t", "\x1b", "\x03", "\x04"
UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")
_PATIENCE = 60
_QUIET = 0.05


class Emulator:
    def __init__(self, *arguments, rows=24, columns=80, **environment):
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.Stream(self.screen)
        # All that the program has written, with its escape codes.
        self.raw = ""
        self.child = pexpect.spawn(
            "solitaire",
            [str(argument) for argument in arguments],
            env=os.environ | {"TERM": "xterm"} | environment,
            encoding="utf-8",
            dimensions=(rows, columns),
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def press(self, keys, until):
        """The screen, once it has been drawn again and shows `until`."""
        self.child.send(keys)
        return self.wait_for(until)

    def enter(self, line, until):
        return self.press(line + ENTER, until)

    def resize(self, rows, columns, until):
        self.screen.resize(rows, columns)
        self.screen.reset()
        self.child.setwinsize(rows, columns)
        return self.wait_for(until)

    def wait_for(self, words):
        deadline, seen = time.monotonic() + _PATIENCE, len(self.raw)
        while self._read() or len(self.raw) == seen or words not in self.text:
            assert time.monotonic() < deadline, f"{words!r} never came:\n{self.text}"
        return self.text

    def finish(self, keys=""):
        """The exit code, and what was printed after the screen was given back."""
        self.child.send(keys)
        self.child.expect(pexpect.EOF, timeout=_PATIENCE)
        self.raw += self.child.before
        self.child.close()
        assert "Traceback" not in self.raw
        assert self.raw.count("\x1b[?1049h") == self.raw.count("\x1b[?1049l") == 1
        return self.child.exitstatus, self.raw.partition("\x1b[?1049l")[2]

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, _QUIET)
        except pexpect.TIMEOUT:
            return False
        except pexpect.EOF:
            raise AssertionError(f"the program has ended:\n{self.text}") from None
        self.raw += data
        self._stream.feed(data)
        return True


def play(*arguments, **settings):
    terminal = Emulator("play", *arguments, **settings)
    terminal.wait_for("quit")
    return terminal


def moves_in(file):
    return solitaire.load(file).game.moves
