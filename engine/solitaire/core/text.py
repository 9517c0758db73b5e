"""Wording helpers, and the one place where users' text is made safe to print."""

import re
import unicodedata
from collections.abc import Iterable

# GitHub obeys `::command::` and `##[command]`, Azure `##vso[command]`, and TeamCity `##teamcity[command]`.
_RUNNER_COMMAND = r"(?<=:):|(?:(?<=##)|(?<=##vso)|(?<=##teamcity))\["
# These shape the letters and emoji beside them: the Mongolian vowel separator, the zero-width non-joiner
# and joiner, the word joiner, and the tags that spell a region's flag.
_JOINER = "[\u180e\u200c\u200d\u2060\U000e0020-\U000e007f]"
# Emoji that are newer than this Python's tables count as unassigned there.
_EMOJI_BLOCKS = range(0x1F000, 0x1FB00)
# No real letter or emoji is made of more code points than this for each column that it takes.
_MOST_CODE_POINTS_PER_COLUMN = 8
_ELLIPSIS = "..."


def printable(text: str) -> str:
    """One line that can't steer a terminal or a CI log: anything that could is shown as an escape."""
    if not text.isprintable():
        # A runner may skip joiners when it looks for a command, so they must not hide one from us.
        hides_command = re.search(_RUNNER_COMMAND, re.sub(_JOINER, "", text), re.IGNORECASE)
        is_shown = str.isprintable if hides_command else _is_harmless
        text = "".join(char if is_shown(char) else ascii(char)[1:-1] for char in text)
    if "::" in text or "##" in text:
        text = re.sub(_RUNNER_COMMAND, lambda match: f"\\x{ord(match[0]):02x}", text, flags=re.IGNORECASE)
    return text


def _is_harmless(char: str) -> bool:
    if char.isprintable() or ord(char) in _EMOJI_BLOCKS:
        return True
    is_space_or_private_use = unicodedata.category(char) in ("Zs", "Co")
    return is_space_or_private_use or re.match(_JOINER, char) is not None


def text_width(text: str) -> int:
    """The terminal columns that `printable` text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    width = wcswidth(text)
    return width if width >= 0 else len(text)


def shorten(text: str, width: int = 40) -> str:
    """Printable text of at most `width` terminal columns."""
    longest = max(width, 1) * _MOST_CODE_POINTS_PER_COLUMN
    shown = printable(text[:longest])
    if len(text) <= longest and text_width(shown) <= width:
        return shown
    return _start_of(shown, max(width - len(_ELLIPSIS), 0)) + _ELLIPSIS[: max(width, 0)]


def _start_of(text: str, width: int) -> str:
    """As much as fits in `width` columns, without parting a letter from its accents."""
    if text.isascii():
        return text[:width]
    from wcwidth import iter_graphemes

    start = ""
    for grapheme in iter_graphemes(text):
        if text_width(start + grapheme) > width:
            break
        start += grapheme
    return start


def comparable_name(name: str | None) -> str | None:
    """A name is the same whether an accent was typed with its letter or after it."""
    return name and unicodedata.normalize("NFC", name)


def quote(text: str) -> str:
    """A user's text for a message: printable, shortened and in quotes."""
    return f"'{shorten(text)}'"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 move" or "1,200 moves"."""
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


COMMENT = re.compile(r"#[^\r\n]*")


def without_comments(text: str, *, keep: str | None = None) -> str:
    """Each line up to its `#`. `keep` is a pattern for text in which a `#` means something else."""
    if keep is None:
        return COMMENT.sub("", text)
    return re.sub(f"({keep})|{COMMENT.pattern}", r"\1", text)
