"""Asking a person at a real table for the cards that a move shows."""

import re
from collections.abc import Callable

from solitaire import Game, IllegalMoveError, NamesNeededError, SolitaireError, UnreadableError
from solitaire.core.cards import ImpossibleCardError
from solitaire.core.text import counted, printable, quote, without_comments

from .. import output
from .console import Console, Frame
from .words import Reply, split_line

_FOOTER = ("Like 9c or 10h: rank and suit", "Enter: don't play it")


def obey_with_names(
    needed: NamesNeededError, obey: Callable[[str], Reply], console: Console, board: Callable[[], Frame]
) -> Reply | None:
    """Ask until the refused line has all its names, and obey it. None if the person thinks better of it."""
    # Names may be typed a few at a time, and are judged only when the move has them all.
    unnamed, refusal, news = needed, "", ""
    while True:
        question = "Card: " if needed.count == 1 else "Cards: "
        message, news = f"{news}\n{_request(needed)}".strip(), ""
        frame = board()._replace(message=message, refusal=refusal, question=question, footer=_FOOTER)
        names = without_comments(console.ask(frame)).replace(";", " ").strip(" =,")
        word = split_line(names)[0]
        if word and word.name == "quit":
            return Reply(is_last=True)
        if word and word.name == "correct":
            try:
                reply = obey(names)
            except SolitaireError as error:
                refusal = output.error_text(error)
                continue
            if "--force" in names:
                # Moves may have been taken back, so the line that waits no longer follows.
                return reply
            needed, refusal, news = unnamed, "", reply.text
            continue
        if word:
            return None
        line = needed.line_with(names)
        try:
            return obey(line)
        except NamesNeededError as more:
            if more.move != needed.move:
                unnamed = more
            needed, refusal = more, ""
        except (IllegalMoveError, UnreadableError) as error:
            if error.move != needed.move:
                return _obey_up_to(error, line, obey, frame.game)
            if isinstance(error, IllegalMoveError):
                needed = unnamed
            refusal = _reason(error, names)


def _obey_up_to(error: SolitaireError, line: str, obey: Callable[[str], Reply], game: Game) -> Reply:
    """The person has moved real cards and named them, so the moves before a refused one stand."""
    copy, legal = game.copy(), []
    for word in re.split(r"[\s,;]+", line):
        try:
            copy.apply(word)
        except SolitaireError:
            break
        legal.append(word)
    if copy.move_count == game.move_count:
        raise error
    return obey(" ".join(legal))._replace(refusal=output.error_text(error))


def _request(needed: NamesNeededError) -> str:
    wanted = "the next card" if needed.count == 1 else f"the next {counted(needed.count, 'card')}, in order"
    return f"Move {needed.move} {needed.shows}. Name {wanted}."


def _reason(error: IllegalMoveError | UnreadableError, names: str) -> str:
    if isinstance(error, UnreadableError):
        return f"{quote(names)} is not cards: write a rank and a suit for each, like 9c or 10h"
    reason = printable(error.reason)
    return f"{reason}. {error.advice}" if isinstance(error, ImpossibleCardError) else reason
