"""Finding the replays in a JSON array without parsing them, so that a broken one hides no other."""

import re
from collections.abc import Iterator

_OPENING = re.compile(r"(?:---)?\s*+\[(?=\s*+\{)")
_SPACE = re.compile(r"\s*+")
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_NEXT_BRACKET = re.compile(rf'(?:[^][{{}}"]++|{_STRING})*+([][{{}}])', re.DOTALL)
_PLAIN_VALUE = re.compile(rf'{_STRING}|[^][{{}}\s,"]++', re.DOTALL)
_AFTER_ITEM = re.compile(r"\s*+(?:(,?\s*+\])|,)")
_AFTER_ARRAY = re.compile(r"(?:\s++|#[^\r\n]*+|\.\.\.)*+")


class BrokenArrayError(Exception):
    def __init__(self, problem: str, index: int) -> None:
        self.problem, self.index = problem, index


def is_array_of_objects(text: str) -> bool:
    return _OPENING.match(text) is not None


def item_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each item begins and ends. Raises `BrokenArrayError` when it comes to a fault between them."""
    at = text.index("[") + 1
    while True:
        start = _end_of(_SPACE, text, at)
        end = _end_of_item(text, start)
        yield start, end
        after = _AFTER_ITEM.match(text, end)
        if not after:
            raise BrokenArrayError("a comma or the array's closing ] is missing", end)
        at = after.end()
        if after[1]:
            break
    if (rest := _end_of(_AFTER_ARRAY, text, at)) < len(text):
        raise BrokenArrayError("there is more text after the array", rest)


def _end_of_item(text: str, start: int) -> int:
    if plain := _PLAIN_VALUE.match(text, start):
        return plain.end()
    if not text.startswith(("{", "["), start):
        raise BrokenArrayError("a replay or the array's closing ] is missing", start)
    depth, at = 0, start
    while bracket := _NEXT_BRACKET.match(text, at):
        depth += 1 if bracket[1] in "{[" else -1
        at = bracket.end()
        if depth == 0:
            return at
    raise BrokenArrayError("the replay that begins here never ends", start)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
