"""The console that redraws in place. Nothing else imports prompt_toolkit.

The application's event loop runs only inside `Screen.ask`. Between questions it is paused with the screen
still up, so the rest of the prompt is ordinary code that asks and gets an answer.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, DynamicCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent, merge_key_bindings
from prompt_toolkit.key_binding.key_bindings import DynamicKeyBindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    CompletionsMenu,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from solitaire.core.text import without_comments

from ..display import Display
from . import fitting, signals
from .console import Frame

_STYLE = Style.from_dict(
    {
        "footer": "reverse",
        "completion-menu": "bg:default fg:default reverse",
        "completion-menu.completion.current": "bg:default fg:default noreverse bold",
        "completion-menu.meta.completion": "bg:default fg:default",
        "completion-menu.meta.completion.current": "bg:default fg:default noreverse",
    }
)
_SECONDS_BETWEEN_LOOKS = 0.25
_TOO_SMALL = "The window is too small for the whole board."


class _FrameCompleter(Completer):
    def __init__(self, frame: Frame) -> None:
        self._complete = frame.complete

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed, _, word_so_far = document.text_before_cursor.rpartition(" ")
        listed = set()
        for word, meaning in (self._complete(typed) if self._complete else {}).items():
            # A move that can be typed in two ways is listed once.
            if word.startswith(word_so_far.lower()) and (meaning or word) not in listed:
                listed.add(meaning or word)
                yield Completion(word, -len(word_so_far), display_meta=meaning)


class Screen:
    """Use it in a `with` block, which gives the terminal back as it was."""

    takes_single_keys = True
    is_for_person = True
    _frame: Frame

    def __init__(self, display: Display) -> None:
        self._display = display
        # How far the frame's page has been scrolled.
        self._page_top = 0
        self._frame_keys = KeyBindings()
        # Keys that were pressed after an answer belong to the next question.
        self._typed_ahead: list[KeyPress] = []
        self._loop = asyncio.new_event_loop()
        self._answer: asyncio.Future[str | None] | None = None
        self._running: asyncio.Task[None] | None = None
        self._buffer = Buffer(
            multiline=False, completer=DynamicCompleter(lambda: _FrameCompleter(self._frame))
        )
        self._app: Application[None] = Application(
            self._layout(),
            key_bindings=merge_key_bindings([self._keys(), DynamicKeyBindings(lambda: self._frame_keys)]),
            style=_STYLE,
            full_screen=True,
            color_depth=ColorDepth.DEPTH_4_BIT if display.color else ColorDepth.DEPTH_1_BIT,
        )
        self._app.ttimeoutlen = 0.1

    def __enter__(self) -> "Screen":
        return self

    def __exit__(self, *_: object) -> None:
        if self._running and not self._running.done():
            self._running.cancel()
            with suppress(asyncio.CancelledError, EOFError, OSError):
                self._loop.run_until_complete(self._running)
        self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        self._loop.close()

    def ask(self, frame: Frame) -> str:
        self._answer = self._loop.create_future()
        self._show(frame)
        self._loop.call_soon(self._take_typed_ahead)
        self._run_until(self._answer)
        answer = self._answer.result()
        if answer is None:
            raise EOFError
        return answer

    @contextmanager
    def working(self, frame: Frame, activity: str) -> Iterator[None]:
        self._show(frame._replace(footer=f"{activity}...  Ctrl-C stops it"))
        self._draw_now()
        with signals.ctrl_c_interrupts(self._app.input):
            yield

    def _show(self, frame: Frame) -> None:
        self._frame, self._page_top = frame, 0
        self._frame_keys = self._keys_of(frame)
        if self._running is None:
            self._running = self._loop.create_task(self._app.run_async(handle_sigint=False))
            self._watch_clock("")
        self._app.invalidate()

    def _watch_clock(self, shown: str) -> None:
        if (reading := self._frame.clock()) != shown:
            self._app.invalidate()
        self._loop.call_later(_SECONDS_BETWEEN_LOOKS, self._watch_clock, reading)

    def _draw_now(self) -> None:
        drawn: asyncio.Future[str | None] = self._loop.create_future()

        def note_drawn(_app: object) -> None:
            if not drawn.done():
                drawn.set_result(None)

        self._app.after_render += note_drawn
        self._run_until(drawn)
        self._app.after_render -= note_drawn

    def _run_until(self, event: "asyncio.Future[str | None]") -> None:
        assert self._running is not None
        either: list[asyncio.Future[Any]] = [event, self._running]
        self._loop.run_until_complete(asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED))
        if self._running.done():
            # The terminal has gone.
            self._running.result()
            raise EOFError

    def _take_typed_ahead(self) -> None:
        keys, self._typed_ahead = self._typed_ahead, []
        if keys:
            self._app.key_processor.feed_multiple(keys)
            self._app.key_processor.process_keys()

    def _give(self, answer: str | None) -> None:
        assert self._answer is not None
        self._answer.set_result(answer)
        is_worth_recalling = self._frame.complete is not None and bool(answer)
        self._buffer.reset(append_to_history=is_worth_recalling)
        # A long line scrolls the question out of sight, and nothing else brings it back.
        self._app.layout.current_window.horizontal_scroll = 0

    # What is drawn

    def _layout(self) -> Layout:
        body = Window(FormattedTextControl(lambda: ANSI("\n".join(self._body()))), dont_extend_height=True)
        question = BeforeInput(lambda: self._frame.question)
        line = Window(BufferControl(self._buffer, input_processors=[question]), height=1)
        footer = Window(FormattedTextControl(lambda: f" {self._footer()}"), height=1, style="class:footer")
        menu = Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)
        return Layout(FloatContainer(HSplit([body, line, footer, Window()]), [menu]), focused_element=line)

    def _fitted(self) -> fitting.Fitted:
        # The menu of completions would cover half of what is said under the board.
        frame = self._frame._replace(message="", refusal="") if self._buffer.complete_state else self._frame
        return fitting.fit(frame, self._display, *self._app.output.get_size())

    def _page_rows(self) -> int:
        return max(self._app.output.get_size().rows - fitting.ROWS_BELOW, 1)

    def _has_more_page(self) -> bool:
        return self._page_top + self._page_rows() < len(self._fitted().page)

    def _body(self) -> list[str]:
        lines, page, _ = self._fitted()
        if page:
            rows = self._app.output.get_size().rows
            return fitting.padded(page[self._page_top :][: self._page_rows()], rows)
        return lines

    def _footer(self) -> str:
        _, page, is_cut = self._fitted()
        if not page:
            return _TOO_SMALL if is_cut else self._frame.footer
        if self._has_more_page():
            return "Enter: more   Up, Down: scroll   Esc: back to the board"
        return "Enter: back to the board"

    # What the keys do

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        is_asking = Condition(self._is_asking)
        is_line_empty = Condition(lambda: not self._buffer.text)
        is_on_page = is_asking & is_line_empty & Condition(lambda: bool(self._fitted().page))

        keys.add(Keys.Any, filter=~is_asking, eager=True)(
            lambda key: self._typed_ahead.extend(key.key_sequence)
        )
        keys.add("enter")(lambda _: self._give(self._buffer.text))
        keys.add("c-c")(lambda _: self._buffer.reset() if self._buffer.text else self._give(None))
        keys.add("c-d", filter=is_line_empty)(lambda _: self._give(None))
        keys.add("c-z")(lambda _: self._app.suspend_to_background())
        keys.add(Keys.BracketedPaste)(self._paste)

        keys.add("enter", filter=is_on_page)(self._turn_page)
        keys.add(" ", filter=is_on_page)(self._turn_page)
        keys.add("escape", filter=is_on_page, eager=True)(lambda _: self._close_page())
        keys.add("up", filter=is_on_page)(lambda _: self._scroll(-1))
        keys.add("down", filter=is_on_page)(lambda _: self._scroll(1))
        keys.add("pageup", filter=is_on_page)(lambda _: self._scroll(-self._page_rows()))
        keys.add("pagedown", filter=is_on_page)(lambda _: self._scroll(self._page_rows()))
        return keys

    def _keys_of(self, frame: Frame) -> KeyBindings:
        keys = KeyBindings()
        is_free = Condition(lambda: self._is_asking() and not self._buffer.text)

        def bind(key: str, answer: str) -> None:
            keys.add(key, filter=is_free, eager=True)(lambda _: self._give(answer))

        for key, answer in frame.keys.items():
            bind(key, answer)
        return keys

    def _is_asking(self) -> bool:
        return self._answer is not None and not self._answer.done()

    def _paste(self, event: KeyPressEvent) -> None:
        """Several lines, such as a replay's moves, become one. Their comments would swallow later moves."""
        lines = event.data.splitlines()
        if len(lines) > 1:
            lines = [without_comments(line).strip() for line in lines]
        self._buffer.insert_text(" ".join(lines))

    def _turn_page(self, _: KeyPressEvent) -> None:
        if self._has_more_page():
            self._scroll(self._page_rows())
        else:
            self._close_page()

    def _scroll(self, lines: int) -> None:
        last_top = len(self._fitted().page) - self._page_rows()
        self._page_top = max(min(self._page_top + lines, last_top), 0)

    def _close_page(self) -> None:
        self._frame = self._frame._replace(page="")
