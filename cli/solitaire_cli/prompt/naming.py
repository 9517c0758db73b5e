"""Asking a person at a real table for the cards that a move shows."""

from collections.abc import Callable

from solitaire import IllegalMoveError, NamesNeededError, UnreadableError
from solitaire.text import counted, printable, quote

from .console import Console, Frame
from .words import Reply, split_line

_FOOTER = "Type each card's rank and suit, like 9c or 10h.  Enter alone: don't play it"


def obey_with_names(
    needed: NamesNeededError, obey: Callable[[str], Reply], console: Console, board: Frame
) -> Reply | None:
    """Ask until the refused line has all its names, and obey it. None if the person thinks better of it."""
    refusal = ""
    while True:
        question = "Card: " if needed.count == 1 else "Cards: "
        frame = board._replace(message=_request(needed), refusal=refusal, question=question, footer=_FOOTER)
        names = console.ask(frame).partition("#")[0].replace(";", " ").strip(" =,")
        word = split_line(names)[0]
        if word and word.name == "quit":
            return Reply(is_last=True)
        if word:
            return None
        try:
            return obey(needed.line_with(names))
        except NamesNeededError as more:
            needed, refusal = more, ""
        except (IllegalMoveError, UnreadableError) as error:
            if error.move != needed.move:
                # The names were fine, and a later move of the line is not.
                raise
            refusal = _reason(error, names)


def _request(needed: NamesNeededError) -> str:
    wanted = "the next card" if needed.count == 1 else f"the next {counted(needed.count, 'card')}, in order"
    return f"Move {needed.move} {needed.shows}. Name {wanted}."


def _reason(error: IllegalMoveError | UnreadableError, names: str) -> str:
    if isinstance(error, UnreadableError):
        return f"{quote(names)} is not cards: write a rank and a suit for each, like 9c or 10h"
    return printable(error.message.partition("): ")[2])
