"""The console that redraws in place, and what its keys and clicks do.

The application's event loop runs only inside `Screen.ask`. Between questions it is paused with the screen
still up, so the rest of the prompt is ordinary code that asks and gets an answer.
"""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from textwrap import shorten
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent, merge_key_bindings
from prompt_toolkit.key_binding.key_bindings import DynamicKeyBindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    Container,
    Dimension,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout import screen as cells
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.processors import AfterInput, BeforeInput
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from solitaire.core.felt import Click, Size
from solitaire.core.text import without_comments

from ..display import Display
from . import layout, painting
from .console import Console, Frame
from .layout import Drawn
from .painting import Canvas

# The question and the footer.
_ROWS_BELOW = 2
_SECONDS_BETWEEN_LOOKS = 0.25
_SECONDS_TO_NOTICE = 0.1
_CHOICES_LISTED = 7
_WHEEL_LINES = {MouseEventType.SCROLL_UP: -3, MouseEventType.SCROLL_DOWN: 3}
_DEPTHS = {16: ColorDepth.DEPTH_4_BIT, 256: ColorDepth.DEPTH_8_BIT, 2**24: ColorDepth.DEPTH_24_BIT}


class Screen(Console):
    """Use it in a `with` block, which gives the terminal back as it was."""

    takes_single_keys = True
    _frame: Frame

    def __init__(self, display: Display) -> None:
        self.display = display
        # How many lines of the frame's text have been scrolled away.
        self._scrolled = 0
        # Keys that were pressed after an answer belong to the next question.
        self._typed_ahead: list[KeyPress] = []
        # The last answer if a click gave it, and the cells of the card that the button is held on.
        self._clicked_line = ""
        self._dragged_card: set[tuple[int, int]] = set()
        self._last_drawing: tuple[object, Drawn] | None = None
        self._loop = asyncio.new_event_loop()
        # The answer is None if the person leaves.
        self._answer: str | None = None
        self._is_asking = False
        self._running: asyncio.Task[None] | None = None
        self._buffer = Buffer(
            multiline=False,
            completer=_FrameCompleter(lambda: self._frame),
            on_text_insert=_type_over_question_mark,
        )
        # Cached, because prompt_toolkit indexes all its keys again whenever it is given new ones.
        keys_of = cache(self._keys_of)
        frame_keys = DynamicKeyBindings(lambda: keys_of(tuple(self._frame.keys.items())))
        colours = _colour_count() if display.felt else 16
        self._app: Application[None] = Application(
            self._layout(),
            key_bindings=merge_key_bindings([self._keys(), frame_keys]),
            style=Style.from_dict(painting.styles(colours) if display.felt else {"footer": "reverse"}),
            full_screen=True,
            mouse_support=display.felt,
            color_depth=_DEPTHS[colours] if display.color else ColorDepth.DEPTH_1_BIT,
            # The default is to put off drawing while the loop is busy, which only delays a move.
            max_render_postpone_time=None,
        )
        # Esc is a key of its own unless more arrives with it, as it does from an arrow or from Alt.
        self._app.ttimeoutlen, self._app.timeoutlen = 0.05, 0

    def __enter__(self) -> "Screen":
        return self

    def __exit__(self, *_: object) -> None:
        if self._running and not self._running.done():
            self._running.remove_done_callback(self._stop_loop)
            self._running.cancel()
            with suppress(asyncio.CancelledError, EOFError, OSError):
                self._loop.run_until_complete(self._running)
        self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        self._loop.close()

    def ask(self, frame: Frame) -> str:
        if frame.is_warning:
            self._drop_typed_ahead(frame)
        self._is_asking = True
        self._loop.call_soon(self._take_typed_ahead)
        self._show(frame)
        self._run_until(lambda: not self._is_asking)
        if self._answer is None:
            raise EOFError
        return self._answer

    @contextmanager
    def working(self, frame: Frame, activity: str) -> Iterator[None]:
        self._show(frame._replace(footer=[f"{activity}...", "Ctrl-C: stop"]))
        self._draw_now()
        with _ctrl_c_interrupts(self._app.input):
            yield

    # The event loop

    def _show(self, frame: Frame) -> None:
        self._frame, self._scrolled = frame, 0
        if self._running is None:
            self._running = self._loop.create_task(self._app.run_async(handle_sigint=False))
            self._running.add_done_callback(self._stop_loop)
            self._watch_clock("")
        self._app.invalidate()

    def _watch_clock(self, shown: str) -> None:
        if (reading := self._frame.clock()) != shown:
            self._app.invalidate()
        self._loop.call_later(_SECONDS_BETWEEN_LOOKS, self._watch_clock, reading)

    def _draw_now(self) -> None:
        drawings = self._app.render_counter
        self._app.after_render += self._stop_loop
        self._run_until(lambda: self._app.render_counter > drawings)
        self._app.after_render -= self._stop_loop

    def _run_until(self, is_over: Callable[[], bool]) -> None:
        assert self._running is not None
        while not is_over():
            if self._running.done():
                # The terminal has gone.
                self._running.result()
                raise EOFError
            self._loop.run_forever()

    def _stop_loop(self, _cause: object = None) -> None:
        self._loop.stop()

    def _take_typed_ahead(self) -> None:
        keys, self._typed_ahead = self._typed_ahead, []
        if keys:
            self._app.key_processor.feed_multiple(keys)
            self._app.key_processor.process_keys()

    def _drop_typed_ahead(self, frame: Frame) -> None:
        """Keys wait in the terminal too, so it is read until the frame has been on show for a moment."""
        self._show(frame)
        self._draw_now()
        timer = self._loop.call_later(_SECONDS_TO_NOTICE, self._stop_loop)
        self._loop.run_forever()
        timer.cancel()
        self._typed_ahead = []

    def _give(self, answer: str | None) -> None:
        self._answer, self._is_asking = answer, False
        # At once, so that the next drawing is already that of the next frame.
        self._stop_loop()
        self._clicked_line = ""
        self._buffer.reset(append_to_history=self._frame.takes_moves and bool(answer))
        # A long line scrolls the question out of sight, and nothing else brings it back.
        self._app.layout.current_window.horizontal_scroll = 0

    # What is drawn

    def _layout(self) -> Layout:
        body = _CanvasWindow(lambda: self._drawn().canvas, self._on_mouse)
        # This row keeps the terminal's own colours, against which its cursor is sure to show.
        margin = " " if self.display.felt else ""
        around = [BeforeInput(lambda: margin + self._frame.question), AfterInput(self._cue, "class:cue")]
        line = Window(BufferControl(self._buffer, input_processors=list(around)), height=1)
        footer = Window(FormattedTextControl(self._footer), height=1, style="class:footer")
        return Layout(HSplit([body, line, footer, Window()]), focused_element=line)

    def _drawn(self) -> Drawn:
        rows, columns = self._app.output.get_size()
        size = Size(columns, max(rows - _ROWS_BELOW, 1))
        frame = self._frame
        if listing := self._listing():
            frame = frame._replace(message=listing, refusal="", page="", aside="")
        typed = self._buffer.text.strip().lower() if frame.takes_moves else ""
        inputs = (frame, size, typed, self._scrolled, frame.clock())
        if self._last_drawing is None or self._last_drawing[0] != inputs:
            if self.display.felt and frame.game.kind.felt:
                drawn = layout.on_felt(frame, size, self._scrolled, typed)
            else:
                drawn = layout.as_text(frame, size, self._scrolled, self.display)
            self._last_drawing = inputs, drawn
        return self._last_drawing[1]

    def _listing(self) -> str:
        """What Tab or a question mark has called up in place of the frame's text."""
        if self._buffer.text == "?":
            return self._frame.cheat_sheet
        state = self._buffer.complete_state
        if state is None:
            return ""
        first = (state.complete_index or 0) // _CHOICES_LISTED * _CHOICES_LISTED
        choices = state.completions[first : first + _CHOICES_LISTED]
        indent = max((len(choice.text) for choice in choices), default=0)
        room = max(self._last_drawing[1].columns - indent - 4, 4) if self._last_drawing else 4
        lines = []
        for choice in choices:
            sign, meaning = ">", choice.display_meta_text
            if choice is not state.current_completion:
                sign, meaning = " ", shorten(meaning, room, placeholder="...")
            lines.append(f"{sign} {choice.text:<{indent}}  {meaning}")
        later = len(state.completions) - first - len(choices)
        return "\n".join([*lines, f"  and {later} more"] if later else lines)

    def _cue(self) -> str:
        if self._clicked_line and not self._buffer.text:
            return f"  your click typed {self._clicked_line}"
        return f"  {self._drawn().cue}".rstrip()

    def _footer(self) -> StyleAndTextTuples:
        drawn, items = self._drawn(), list(self._frame.footer)
        if self._is_reading() and self._scrolled < drawn.overflow:
            items = ["Enter: more", *(["Up, Down: scroll", "Esc: back"] if drawn.is_covered else items[1:])]
        elif self._is_reading() and self._frame.takes_moves:
            items = ["Enter: back to the board"]
        elif drawn.is_cut:
            items = ["The window is too small for the board."]
        elif self._buffer.text == "?":
            items = ["Enter: all the help", "Esc: back"] if self._frame.takes_moves else ["Esc: back"]
        elif self._buffer.complete_state:
            items = ["Tab: next", "Enter: take it", "Esc: back"]
        elif self._buffer.text and self._frame.takes_moves:
            items = ["Enter: do it", "Tab: complete", "Esc: clear"]
        columns = drawn.canvas.size.width - 1
        while len(items) > 2 and len("  ".join(items)) > columns:
            del items[1]
        gap = "   " if len("   ".join(items)) <= columns else "  "
        parts: StyleAndTextTuples = [("", " ")]
        for item in items:
            key, colon, meaning = item.partition(":")
            on_mouse = partial(self._on_footer, key)
            parts += [("class:footer-key", key, on_mouse), ("", colon + meaning, on_mouse), ("", gap)]
        return parts

    def _is_reading(self) -> bool:
        """Whether a page is open that covers the board, or is too long to show at once."""
        if self._buffer.text or not self._frame.page:
            return False
        return self._drawn().is_covered or self._drawn().overflow > 0

    # What the keys do

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        is_asking = Condition(lambda: self._is_asking)
        is_line_empty = Condition(lambda: not self._buffer.text)
        is_reading = is_asking & Condition(self._is_reading)

        keys.add(Keys.Any, filter=~is_asking, eager=True)(
            lambda key: self._typed_ahead.extend(key.key_sequence)
        )
        keys.add("enter")(lambda _: self._enter())
        keys.add("escape", eager=is_line_empty & is_asking)(lambda _: self._escape())
        keys.add("c-c")(lambda _: self._buffer.reset() if self._buffer.text else self._give(None))
        keys.add("c-d", filter=is_line_empty)(lambda _: self._give(None))
        keys.add("c-z")(lambda _: self._app.suspend_to_background())
        keys.add("pageup")(lambda _: self._scroll(-self._drawn().page_rows))
        keys.add("pagedown")(lambda _: self._scroll(self._drawn().page_rows))
        keys.add(Keys.BracketedPaste)(self._paste)

        keys.add(" ", filter=is_reading)(lambda _: self._enter())
        keys.add("up", filter=is_reading)(lambda _: self._scroll(-1))
        keys.add("down", filter=is_reading)(lambda _: self._scroll(1))
        return keys

    def _keys_of(self, answers: tuple[tuple[str, str], ...]) -> KeyBindings:
        keys = KeyBindings()

        def is_free(key: str) -> bool:
            is_for_scrolling = key in ("pageup", "pagedown") and self._drawn().overflow > 0
            typed = self._buffer.text if key == "escape" else self._buffer.text.removeprefix("?")
            return self._is_asking and not typed and not is_for_scrolling

        def bind(key: str, answer: str) -> None:
            keys.add(key, filter=Condition(lambda: is_free(key)), eager=True)(lambda _: self._give(answer))

        for key, answer in answers:
            bind(key, answer)
        return keys

    def _enter(self) -> None:
        if not self._is_reading():
            self._give(self._buffer.text)
        elif self._scrolled < self._drawn().overflow:
            self._scroll(self._drawn().page_rows)
        elif self._frame.takes_moves:
            self._escape()
        else:
            self._give("")

    def _escape(self) -> None:
        if self._buffer.complete_state:
            self._buffer.cancel_completion()
        elif self._buffer.text:
            self._buffer.reset()
        else:
            self._frame, self._scrolled = self._frame._replace(page=""), 0

    def _scroll(self, lines: int) -> None:
        self._scrolled = max(min(self._scrolled + lines, self._drawn().overflow), 0)

    def _paste(self, event: KeyPressEvent) -> None:
        """Several lines, such as a replay's moves, become one. Their comments would swallow later moves."""
        lines = event.data.splitlines()
        if len(lines) > 1:
            lines = [without_comments(line).strip() for line in lines]
        self._buffer.insert_text(" ".join(lines))

    # What the mouse does

    def _on_mouse(self, event: MouseEvent) -> object:
        """prompt_toolkit draws nothing after an event that is `NotImplemented`."""
        if event.event_type in _WHEEL_LINES:
            self._scroll(_WHEEL_LINES[event.event_type])
            return None
        if event.event_type == MouseEventType.MOUSE_MOVE or not self._frame.takes_moves:
            return NotImplemented
        cell, clicks = (event.position.x, event.position.y), self._drawn().canvas.clicks
        click, dragged_card, self._dragged_card = clicks.get(cell), self._dragged_card, set()
        if event.event_type == MouseEventType.MOUSE_UP:
            if click and click.presses_enter and dragged_card and cell not in dragged_card:
                self._click(click)
        elif click and event.button == MouseButton.LEFT:
            self._click(click)
            if not click.presses_enter:
                self._dragged_card = {place for place, same in clicks.items() if same == click}
        else:
            self._buffer.reset()
        return None

    def _click(self, click: Click) -> None:
        self._buffer.document = Document(click.line)
        if click.presses_enter:
            self._give(click.line)
            self._clicked_line = click.line

    def _on_footer(self, key: str, event: MouseEvent) -> object:
        """On the button's release, which would reach the shell if a press had already left the program."""
        if event.event_type != MouseEventType.MOUSE_UP:
            return NotImplemented
        named = {"Enter": Keys.Enter, "Tab": Keys.Tab, "Esc": Keys.Escape}
        if key in named or len(key) == 1:
            self._app.key_processor.feed(KeyPress(named.get(key, key)), first=True)
        elif key.islower():
            self._give(key)
        return None


class _CanvasWindow(Container):
    """It copies cells straight to the screen, where a `Window` would lay out each of them as text."""

    def __init__(self, canvas: Callable[[], Canvas], on_mouse: Callable[[MouseEvent], object]) -> None:
        self._canvas, self._on_mouse = canvas, on_mouse
        self._char = cache(cells.Char)

    def reset(self) -> None:
        pass

    def get_children(self) -> list[Container]:
        return []

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return Dimension.exact(self._canvas().size.height)

    def write_to_screen(
        self, screen: cells.Screen, mouse_handlers: MouseHandlers, *_: Any, **__: Any
    ) -> None:
        canvas = self._canvas()
        for y, row in enumerate(canvas.rows):
            screen.data_buffer[y].update({x: self._char(*cell) for x, cell in enumerate(row)})
        mouse_handlers.set_mouse_handler_for_range(
            0, canvas.size.width, 0, canvas.size.height, self._on_mouse
        )


class _FrameCompleter(Completer):
    def __init__(self, frame: Callable[[], Frame]) -> None:
        self._frame = frame

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed, _, word_so_far = document.text_before_cursor.rpartition(" ")
        complete, listed = self._frame().complete, set()
        for word, meaning in (complete(typed) if complete else {}).items():
            # A move that can be typed in two ways is listed once.
            if word.startswith(word_so_far.lower()) and (meaning or word) not in listed:
                listed.add(meaning or word)
                yield Completion(word, -len(word_so_far), display_meta=meaning)


def _type_over_question_mark(buffer: Buffer) -> None:
    if buffer.text.startswith("?") and buffer.text[1:].strip():
        buffer.document = Document(buffer.text[1:])


def _colour_count() -> int:
    if os.environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in os.environ:
        return 2**24
    # Windows' consoles have no TERM.
    name = os.environ.get("TERM", "256")
    return 256 if "256" in name or name in ("xterm-kitty", "xterm-ghostty", "alacritty", "foot") else 16


@contextmanager
def _ctrl_c_interrupts(keyboard: Input) -> Iterator[None]:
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
