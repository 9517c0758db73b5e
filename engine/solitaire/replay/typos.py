"""Saying why a text can't be parsed, in the terms of someone who typed it by hand."""

import json
import re

import yaml

from solitaire.core.text import without_comments

# A message, and the index in the text that it is about.
Fault = tuple[str, int]

_CONTROL_CHARACTER = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]"
_KEY_LINE = r"(?m)^([\w-]{1,40}) *:(?=\s|\Z) *(\S?)"
_KEY_WITHOUT_SPACE = r"(?mi)^ *([a-z]{1,20}):(?=[^\s/])"


def json_fault(text: str) -> Fault | None:
    try:
        json.loads(re.sub("^---", "   ", text), parse_int=str)
    except json.JSONDecodeError as fault:
        problem = fault.msg.removesuffix(" at")
        if text.startswith("{", fault.pos) and text[: fault.pos].rstrip().endswith("}"):
            problem += ". Several replays go in an array, or one on each line"
        return f"not valid JSON: {problem}", fault.pos
    except RecursionError:
        pass
    return None


def yaml_fault(fault: Exception, text: str) -> Fault:
    if stray := re.search(_CONTROL_CHARACTER, text):
        return f"this is not replay text: it holds the control character U+{ord(stray[0]):04X}", stray.start()
    if not isinstance(fault, yaml.MarkedYAMLError) or fault.problem_mark is None:
        return "not valid YAML: an escape names no character", max(0, text.find("\\"))
    if fence := re.search("(?m)^```", text):
        return "this line is a Markdown fence: remove the ``` lines", fence.start()
    if text.lstrip().startswith(("//", "/*")):
        return "JSON has no comments: remove this one, or use a notes key", text.index("/")
    index = min(fault.problem_mark.index, len(text))
    if fault.context == "expected a single document in the stream":
        return "a second document begins here: put its --- on a line of its own", index
    if "undefined alias" in (fault.problem or ""):
        return "this alias (*name) names no anchor (&name) above it. If it is text, put it in quotes", index
    line_start = text.rfind("\n", 0, index) + 1
    if tab := re.compile(r" *\t").match(text, line_start):
        return "a tab is used as indentation: YAML needs spaces", tab.end() - 1
    # The parser notices a missing colon or quote only later, so point at where the word began.
    is_noticed_late = fault.context in ("while scanning a simple key", "while scanning a quoted scalar")
    if is_noticed_late and fault.context_mark:
        index = fault.context_mark.index
    wording = " ".join(filter(None, (fault.problem, fault.context)))
    return _typing_slip(text, index) or (f"not valid YAML: {wording}", index)


def _typing_slip(text: str, index: int) -> Fault | None:
    """Advice and its place, if the fault at `index` is one of the usual slips."""
    line_start = text.rfind("\n", 0, index) + 1
    line = text[line_start:].partition("\n")[0]
    is_indented, has_colon = line.startswith(" "), ":" in without_comments(line)
    keys = list(re.finditer(_KEY_LINE, text[: line_start + len(line)]))
    # Without its space, a first key runs on into the next line, and the fault is met there.
    before_first_key = text[: keys[0].start() if keys else line_start]
    tight_key = re.compile(_KEY_WITHOUT_SPACE)
    tight = tight_key.match(text, line_start) or tight_key.search(before_first_key)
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
    if is_indented and is_block and (comment := re.compile("(?m)^ ?#").search(text, key.end(), index)):
        return f"a comment at the margin ends the block of {name}: indent the comment", comment.end() - 1
    if is_indented and is_bare and re.search(r"\s#", text[key.start() : index]):
        return (
            f"a # comment ended the {name} above: write '{name}: |', with the lines indented below it",
            index,
        )
    if not is_indented and name.lower() in ("moves", "deck", "notes") and (is_block or is_bare):
        return f"this line has no key: if it is part of the {name}, indent it below '{name}: |'", index
    return None
