"""What is put before a person, apart from how: on a screen that is redrawn, or in lines that scroll."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from solitaire import Game


class Frame(NamedTuple):
    """A board, what is said under it, and the question that the person answers."""

    game: Game
    # Cards that have moved or turned up since this game are marked.
    earlier: Game | None = None
    # The names of the cards that a hint is about.
    hinted: Sequence[str] = ()
    # The names of the cards that keep a lost game from being won.
    stuck: Sequence[str] = ()
    show_hidden: bool = False
    # In place of the board's own title.
    title: str = ""
    # What to add to the board's title. It is asked again as time passes.
    clock: Callable[[], str] = lambda: ""
    # False if a scrolling console need not print the board again.
    is_board_new: bool = True
    # A few lines, for which the board makes room.
    message: str = ""
    refusal: str = ""
    # Of any length. Where there is no room, it covers the board until it has been read.
    page: str = ""
    question: str = "> "
    # What the keys do.
    footer: str = ""
    # Keys that answer at once on a screen, by prompt_toolkit's names, with the answers that they give.
    keys: Mapping[str, str] = {}
    # From the whole words typed so far to what may follow, with its meaning.
    complete: Callable[[str], Mapping[str, str]] | None = None


class Console(Protocol):
    # False if the person has to type every answer and end it with Enter.
    takes_single_keys: bool
    is_for_person: bool

    def ask(self, frame: Frame) -> str:
        """Raises `EOFError` if the person leaves."""

    def working(self, frame: Frame, activity: str) -> AbstractContextManager[None]:
        """Says that an answer will take a moment. Ctrl-C in the block raises `KeyboardInterrupt`."""


def joined_lines(*texts: str) -> str:
    return "\n".join(text for text in texts if text)
