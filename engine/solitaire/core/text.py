"""Wording helpers, and the one place where users' text is made safe to print."""

import re
import unicodedata
from collections.abc import Iterable

# CI runners obey `::command::` at the start of a line and `##[command]` anywhere in it.
_RUNNER_COMMAND = re.compile(r"(?<=:):|(?<=##)\[")


def printable(text: str) -> str:
    """One line that can't steer a terminal or a CI log: anything that could is shown as an escape."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    if "::" in text or "##[" in text:
        text = _RUNNER_COMMAND.sub(lambda match: f"\\x{ord(match[0]):02x}", text)
    return text


def shorten(text: str, width: int = 40) -> str:
    """Printable text of at most `width` terminal columns."""
    text = printable(text[: width + 1])
    if len(text) <= width and text.isascii():
        return text
    widths = [2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text]
    if sum(widths) <= width:
        return text
    while sum(widths) > width - 3:
        widths.pop()
    return text[: len(widths)] + "..."


def quote(text: str) -> str:
    return f"'{shorten(text)}'"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], conjunction: str = "or") -> str:
    *first, last = map(str, words)
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: the likely one, or else all of them."""
    from difflib import get_close_matches

    choices = list(choices)
    close = get_close_matches(word[:40].lower(), choices, n=1)
    return f"did you mean '{close[0]}'?" if close else f"use {listed(choices)}"
