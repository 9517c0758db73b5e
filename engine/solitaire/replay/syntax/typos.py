"""Saying why text is not valid YAML, in the terms of someone who typed it by hand."""

import re

import yaml

from solitaire.core.comments import without_comments
from solitaire.core.errors import SolitaireError

from .documents import Document
from .nodes import TOO_DEEP

_NOT_TEXT = re.compile("[^\t\n\r -~\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_KEY_LINE = re.compile(r"^([\w-]{1,40}) *:(?=\s|\Z) *(\S?)", re.MULTILINE)
_KEY_WITHOUT_SPACE = re.compile(r"^ *([a-z]{1,20}):(?=[^\s/])", re.MULTILINE | re.IGNORECASE)
_COMMENT = re.compile(r"(?<=\s)#")
_COMMENT_AT_MARGIN = re.compile(r"^ ?#", re.MULTILINE)


def explain(fault: Exception, text: str, document: Document, reached: int) -> SolitaireError:
    """`reached` is how far the parser had come, for a fault that has no place of its own."""
    if stray := _NOT_TEXT.search(text):
        message = f"this is not replay text: it holds the control character U+{ord(stray[0]):04X}"
        return document.unreadable(message, stray.start())
    if not isinstance(fault, yaml.MarkedYAMLError) or fault.problem_mark is None:
        return document.unreadable("not valid YAML: an escape names no character", reached)
    if fence := re.search("^```", text, re.MULTILINE):
        return document.unreadable("this line is a Markdown fence: remove the ``` lines", fence.start())
    if text.lstrip().startswith(("//", "/*")):
        return document.unreadable(
            "JSON has no comments: remove this one, or use a notes key", text.index("/")
        )
    index = fault.problem_mark.index
    # Newer libyaml has a limit of its own, which it meets while scanning ahead of our check.
    if "nesting depth" in (fault.problem or ""):
        return document.unreadable(TOO_DEEP, index)
    line_start = text.rfind("\n", 0, index) + 1
    if tab := re.compile(r" *\t").match(text, line_start):
        return document.unreadable("a tab is used as indentation: YAML needs spaces", tab.end() - 1)
    if fault.context_mark and fault.context in (
        "while scanning a simple key",
        "while scanning a quoted scalar",
    ):
        index = fault.context_mark.index
    wording = " ".join(filter(None, (fault.problem, fault.context)))
    message, index = _typing_slip(text, index) or (f"not valid YAML: {wording}", index)
    return document.unreadable(message, index)


def _typing_slip(text: str, index: int) -> tuple[str, int] | None:
    """Advice and its place, if the fault at `index` is one of the usual slips."""
    line_start = text.rfind("\n", 0, index) + 1
    line = text[line_start:].partition("\n")[0]
    is_indented, has_colon = line.startswith(" "), ":" in without_comments(line)
    keys = list(_KEY_LINE.finditer(text, 0, line_start + len(line)))
    # Without its space, a first key runs on into the next line, and the fault is met there.
    tight = _KEY_WITHOUT_SPACE.match(text, line_start) or _KEY_WITHOUT_SPACE.search(
        text, 0, keys[0].start() if keys else line_start
    )
    if tight:
        return f"a key needs a space after its colon: write '{tight[1]}: '", tight.end() - 1
    if not keys:
        return None
    key = keys[-1]
    name, opening = key.groups()
    is_block, is_bare = opening in ("|", ">"), opening not in ("|", ">", "'", '"', "[", "{")
    if key.start() == line_start:
        if is_bare and text[index : index + 1] == ":":
            return f"this {name} holds a colon: put the text in quotes", index
        return None
    if has_colon:
        return None
    if is_indented and is_block and (comment := _COMMENT_AT_MARGIN.search(text, key.end(), index)):
        return f"a comment at the margin ends the block of {name}: indent the comment", comment.end() - 1
    if is_indented and is_bare and _COMMENT.search(text, key.start(), index):
        return (
            f"a # comment ended the {name} above: write '{name}: |', with the lines indented below it",
            index,
        )
    if not is_indented and name.lower() in ("moves", "deck", "notes") and (is_block or is_bare):
        return f"this line has no key: if it is part of the {name}, indent it below '{name}: |'", index
    return None
