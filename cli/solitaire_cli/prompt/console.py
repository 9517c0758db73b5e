"""What is put before a person, apart from how: on a screen that is redrawn, or in lines that scroll."""

import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from solitaire import Game
from solitaire.core import guide
from solitaire.core.style import Marks, Style

from ..display import Display


class Frame(NamedTuple):
    """A board, what is said about it, and the question that the person answers."""

    game: Game
    # Cards that have moved or turned up since this game are marked.
    earlier: Game | None = None
    # The names of the cards that a hint is about.
    hinted: Sequence[str] = ()
    # A warning is about these. Nothing that was typed before it was shown can answer it.
    warned: Sequence[str] = ()
    is_warning: bool = False
    # The names of the cards that keep a lost game from being won.
    stuck: Sequence[str] = ()
    show_hidden: bool = False
    # In place of the board's own title.
    title: str = ""
    # What to add to the board's title. It is asked again as time passes.
    clock: Callable[[], str] = lambda: ""
    # False if a scrolling console need not print the board again.
    is_board_new: bool = True
    # A few lines, for which the board makes room. A paragraph may open with a heading, as in "Hint: ...".
    message: str = ""
    refusal: str = ""
    # Of any length. It stays until it has been read, and covers the felt only if it is not about the board.
    page: str = ""
    is_page_about_board: bool = True
    # A standing note, which is left out where there is no room.
    aside: str = ""
    # From the columns and rows that are free to the lines of a picture of the whole game.
    timeline: Callable[[int, int], list[str]] | None = None
    question: str = "> "
    # Words, and keys such as "Enter: go on". A narrow screen drops the second, then the third, and so on.
    footer: Sequence[str] = ()
    # What a question mark shows.
    cheat_sheet: str = ""
    # Keys that answer at once on a screen, by prompt_toolkit's names, with the answers that they give.
    keys: Mapping[str, str] = {}
    # From the whole words typed so far to what may follow, with its meaning. Only where moves are taken.
    complete: Callable[[str], Mapping[str, str]] | None = None

    @property
    def takes_moves(self) -> bool:
        return self.complete is not None

    def marks(self) -> Marks:
        marks = guide.marks(self.game, earlier=self.earlier, hinted=self.hinted, stuck=self.stuck)
        marks |= dict.fromkeys(self.warned, "warned")
        return marks


class Console(ABC):
    # False if the person has to type every answer and end it with Enter.
    takes_single_keys = False
    is_for_person = True
    display: Display

    @abstractmethod
    def ask(self, frame: Frame) -> str:
        """Raises `EOFError` if the person leaves."""

    def working(self, frame: Frame, activity: str) -> AbstractContextManager[None]:
        """Says that an answer will take a moment. Ctrl-C in the block raises `KeyboardInterrupt`."""
        return nullcontext()


def joined_lines(*texts: str) -> str:
    return "\n".join(text for text in texts if text)


def listing(meanings: Mapping[str, str], *, in_words: bool = False) -> str:
    """What can be typed, each with its meaning: in two columns, or as sentences for a screen reader."""
    if in_words:
        return "\n".join(f"{typed.removesuffix(' ...')}: {meaning}." for typed, meaning in meanings.items())
    indent = max(map(len, meanings), default=0)
    return "\n".join(f"  {typed:<{indent}}  {meaning}" for typed, meaning in meanings.items())


def notation(game: Game, *, in_words: bool = False) -> str:
    return f"How to type a move:\n{listing(game.kind.primer.notation, in_words=in_words)}"


def help_page(game: Game, words: Mapping[str, str], *, in_words: bool) -> str:
    """A game's quick help is in columns, which need 80 of them and can't be read aloud."""
    moves = game.kind.quick_help
    if in_words or is_narrow():
        moves = f"Goal: {game.kind.primer.goal}\n{notation(game, in_words=in_words)}\nOther words:"
    return joined_lines(moves, listing(words, in_words=in_words))


def is_narrow() -> bool:
    return sys.stdin.isatty() and shutil.get_terminal_size().columns < 80


class EnterAction(NamedTuple):
    """What Enter alone plays. `meaning` goes in the footer, and `announcement` beside the board."""

    moves: list[str]
    meaning: str
    announcement: str = ""


def routine_action(game: Game, *, unicode: bool) -> EnterAction | None:
    move = game.position.routine_move()
    if move is None:
        return None
    meaning = game.kind.describe_move(game.position, move, Style(unicode=unicode), brief=True)
    return EnterAction([move], meaning)


def footer(action: EnterAction | None, words: Iterable[str]) -> list[str]:
    """`words` begin with the least important."""
    enter = [f"Enter: {action.meaning}"] if action else []
    return [*enter, "Tab: moves", "?: notation", *words]
