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
    """Without `felt`, colour is off, so the screen has the text board, with its text in whole lines."""

    def __init__(self, *arguments, rows=24, columns=80, felt=False, program="solitaire", **environment):
        look = {
            "TERM": "xterm-256color" if felt else "xterm",
            "COLORTERM": "",
            "NO_COLOR": "" if felt else "1",
        }
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.Stream(self.screen)
        # All that the program has written, with its escape codes.
        self.raw = ""
        self.child = pexpect.spawn(
            program,
            [str(argument) for argument in arguments],
            env=os.environ | look | environment,
            encoding="utf-8",
            dimensions=(rows, columns),
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def panel(self):
        """The text beside the felt or under it, as one line."""
        rows = [self.screen.buffer[y] for y in range(1, self.screen.lines - 2)]
        ground = rows[-1][self.screen.columns - 1].bg
        letters = ("".join(row[x].data for x in sorted(row) if row[x].bg == ground) for row in rows)
        return " ".join(" ".join(letters).split())

    @property
    def felt(self):
        """The screen less its panel, its title and its last two rows."""
        rows = [self.screen.buffer[y] for y in range(1, self.screen.lines - 2)]
        ground = rows[-1][self.screen.columns - 1].bg
        return "\n".join("".join(row[x].data for x in sorted(row) if row[x].bg != ground) for row in rows)

    def place_of(self, words):
        """The column and row of the first such words on the felt, or else in the last row."""
        for y, line in [
            *enumerate(self.felt.split("\n"), 1),
            (self.screen.lines - 1, self.screen.display[-1]),
        ]:
            if words in line:
                return line.index(words), y
        raise AssertionError(f"{words!r} is not on show:\n{self.text}")

    def mouse(self, down, up=None):
        """The codes for a click on some words, or for a drag from some to others."""
        (x, y), (to_x, to_y) = self.place_of(down), self.place_of(up or down)
        return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{to_x + 1};{to_y + 1}m"

    def click(self, *places, until):
        return self.press("".join(map(self.mouse, places)), until)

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
        while self._read() or len(self.raw) == seen or (words not in self.text and words not in self.panel):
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
