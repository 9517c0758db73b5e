"""Parsing one replay's text into PyYAML's nodes, saying why if that fails, and reading its keys.

A node holds the text that was written, so `010` and `no` are not taken for a number or a truth value. It also
knows its place, for errors and for edits. JSON is nearly all valid YAML, so it is parsed in the same way.
"""

import json
import operator
import re
from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from solitaire.core.errors import SolitaireError, UnreadableError
from solitaire.core.text import quote, suggestion, without_comments

from .storage import OUT_OF_MEMORY

MAX_DEPTH = 20
MAX_VALUES = 1_000_000
NULL_TAG = "tag:yaml.org,2002:null"
NO_BREAK_SPACES = "\xa0\u2007\u202f"

_BaseLoader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# Without libyaml, a bad escape or deep nesting raises one of Python's own errors.
YAML_ERRORS = (yaml.YAMLError, ValueError, OverflowError, RecursionError)

_TOO_DEEP = f"nesting is limited to {MAX_DEPTH} levels deep"
_TOO_MANY_VALUES = f"a replay with aliases holds at most {MAX_VALUES:,} keys and values"
_STANDARD_TAGS = {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "timestamp", "seq", "map")
}
_JSON_START = r'(?:---)?\s*+(?:\[|\{\s*+")'
_JSON_STRING = r'"(?:[^"\\\r\n]++|\\.)*+"'
# What a JSON string may hold but libyaml refuses or changes: some characters, and escapes like \ud83d.
_ONLY_IN_JSON = r"[\x7f-\x9f\u2028\u2029\ufffe\uffff]|(?<=\\u)[dD](?=[89a-fA-F])"
_TAB_THAT_BEGINS_A_BLOCK = r"(: [|>][+-]? *\r?\n +)\t"
_INDENTATION_OR_TAB = r"(?<![^\r\n])([ \t]++)(?=[^\s#])|\t"


class Loader(_BaseLoader):  # type: ignore[misc]
    # PyYAML calls these for each node, to serve path resolvers, of which we have none. Built-in functions
    # that take as many arguments also do nothing, and are quicker to call.
    descend_resolver = staticmethod(operator.is_)
    ascend_resolver = staticmethod(tuple)

    def resolve(self, kind: object, value: object, implicit: object) -> None:
        """Leave a node's tag as None unless one was written. This is quicker than the default."""


class Document(NamedTuple):
    """The text of one replay. `number` counts from 1, and `offset` is where it starts in the file's text."""

    text: str
    file: str | None = None
    number: int = 1
    first_line: int = 1
    offset: int = 0
    first_column: int = 1
    had_aliases: bool = False

    def place_of(self, index: int) -> tuple[int, int]:
        """The line and column, in the file, of a character of `text`."""
        before = self.text[:index]
        if breaks := line_breaks(before):
            return self.first_line + breaks, index - max(before.rfind("\n"), before.rfind("\r"))
        return self.first_line, self.first_column + index

    def replaced_in(self, file_text: str, new_text: str) -> str:
        """The file's text, with `new_text` in place of this replay's."""
        return file_text[: self.offset] + new_text + file_text[self.offset + len(self.text) :]

    def locate(self, error: SolitaireError, index: int) -> SolitaireError:
        """The same error, pointing at a character of `text`."""
        error.file = self.file
        error.line, error.column = self.place_of(index)
        return error

    def unreadable(self, message: str, index: int) -> SolitaireError:
        return self.locate(UnreadableError(message), index)


def line_breaks(text: str) -> int:
    breaks = text.count("\n")
    return breaks + text.count("\r") - text.count("\r\n") if "\r" in text else breaks


def start(node: Node) -> int:
    """Where the node begins in its document's text."""
    index: int = node.start_mark.index
    return index


def end(node: Node) -> int:
    index: int = node.end_mark.index
    return index


def is_json(text: str) -> bool:
    try:
        json.loads(text, parse_int=str)
    except (ValueError, RecursionError):
        return False
    return True


def parse(document: Document) -> Node:
    """The document's tree. Raises `UnreadableError` if the text is broken or goes beyond a limit."""
    try:
        root = _compose_leniently(document)
    except MemoryError:
        root = None
    # The error is made out here, when the half-built tree has been freed.
    if root is None:
        raise document.unreadable(OUT_OF_MEMORY, 0)
    # A game that was cut out of a YAML list still has its dash.
    if isinstance(root, SequenceNode) and not root.flow_style and len(root.value) == 1:
        root = root.value[0]
    _check(root, document)
    return root


def events(text: str) -> Iterator[Any]:
    """The parser's events, which also tell where anchors and aliases stand."""
    return yaml.parse(_mended(text), Loader)


def _mended(text: str) -> str:
    """The text with stand-ins for what people and programs write but libyaml refuses. Nothing moves."""
    text = _with_plain_spaces(text)
    text = re.sub(_JSON_STRING, lambda string: _stand_in(string[0]), text)
    if is_json(text):
        return re.sub(r"[\t\r\n]", " ", text)
    text = re.sub(_TAB_THAT_BEGINS_A_BLOCK, "\\1\xa0", text)
    # A tab is taken for a space, except as indentation, where its width would be a guess.
    return re.sub(_INDENTATION_OR_TAB, lambda found: found[1] or " ", text)


def _stand_in(string: str) -> str:
    is_ordinary = "\\u" not in string and string.isprintable()
    return string if is_ordinary else re.sub(_ONLY_IN_JSON, "0", string)


def _with_plain_spaces(text: str) -> str:
    """Web pages and chat programs turn spaces into no-break spaces, even in indentation."""
    for space in NO_BREAK_SPACES:
        text = text.replace(space, " ")
    return text


def _compose_leniently(document: Document) -> Node:
    text = _with_plain_spaces(document.text)
    if not _may_be_misread(text):
        try:
            return _compose(text, document)
        except YAML_ERRORS:
            pass
    try:
        root = _compose(_mended(text), document)
        _restore_json_strings(root, document)
    except YAML_ERRORS as fault:
        raise _syntax_error(fault, text, document) from None
    return root


def _may_be_misread(text: str) -> bool:
    """libyaml folds a rare line break inside a JSON string, and PyYAML alone leaves surrogates unjoined."""
    if "\\u" in text and issubclass(Loader, yaml.BaseLoader):
        return True
    has_rare_break = "\x85" in text or "\u2028" in text or "\u2029" in text
    return has_rare_break and re.match(_JSON_START, text) is not None


def _compose(text: str, document: Document) -> Node:
    # Through aliases, a small file could fill the memory with its tree, so its values are counted first.
    if document.had_aliases and len(text) > MAX_VALUES:
        values = (event for event in yaml.parse(text, Loader) if isinstance(event, yaml.NodeEvent))
        if any(islice(values, MAX_VALUES, None)):
            raise document.unreadable(_TOO_MANY_VALUES, 0)
    root: Node | None = yaml.compose(text, Loader)
    if root is None:
        raise document.unreadable("this is no replay: it holds nothing", 0)
    return root


def _restore_json_strings(root: Node, document: Document) -> None:
    """Give back the true value to each string that `_mended` put a stand-in into."""
    for node in chain.from_iterable(_levels(root, document)):
        if isinstance(node, ScalarNode) and node.style == '"':
            written = _with_plain_spaces(document.text[start(node) : end(node)])
            if _stand_in(written) != written:
                node.value = json.loads(written[written.index('"') :], strict=False)


def _syntax_error(fault: Exception, text: str, document: Document) -> SolitaireError:
    if isinstance(fault, RecursionError) or "nesting depth" in str(fault):
        mark = getattr(fault, "problem_mark", None)
        return document.unreadable(_TOO_DEEP, mark.index if mark else 0)
    as_json = json_fault(text) if re.match(_JSON_START, text) else None
    return document.unreadable(*(as_json or yaml_fault(fault, text)))


def _check(root: Node, document: Document) -> None:
    may_have_tags = "!" in document.text
    for depth, nodes in enumerate(_levels(root, document)):
        if depth < MAX_DEPTH and not may_have_tags:
            continue
        for node in nodes:
            if node.tag and node.tag not in _STANDARD_TAGS:
                tag = node.tag.replace("tag:yaml.org,2002:", "!!")
                raise document.unreadable(f"custom YAML tags are not allowed: {quote(tag)}", start(node))
            if depth == MAX_DEPTH and not isinstance(node, ScalarNode):
                raise document.unreadable(_TOO_DEEP, start(node))


def _levels(root: Node, document: Document) -> Iterator[list[Node]]:
    """The root, then its keys and values, then theirs, as deep as a replay may go."""
    nodes = [root]
    for _ in range(MAX_DEPTH + 1):
        yield nodes
        parents, nodes = [node for node in nodes if type(node) is not ScalarNode], []
        if not parents:
            return
        for parent in parents:
            nodes += chain.from_iterable(parent.value) if type(parent) is MappingNode else parent.value
            # Aliases are left in a list that has a fault, and could multiply without end.
            if len(nodes) > MAX_VALUES and len(nodes) > len(document.text):
                raise document.unreadable(_TOO_MANY_VALUES, start(parent))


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


# Typed access to a mapping's keys, with errors that point at the offending text

Answer = TypeVar("Answer")

_NUMBER = r"[+-]?[0-9]{1,40}(\.[0-9]{0,40})?([eE][+-]?[0-9]{1,3})?"
_NULL_WORDS = ("null", "Null", "NULL", "~")
# In these keys only `null` itself means nothing, since a player may well be called Null.
_FREE_TEXT_KEYS = ("seed", "player", "source", "for")


def whole_number(text: str) -> int | None:
    """The value of a number of up to 18 digits. As in JSON Schema, `3.0` and `3e0` are whole too."""
    if len(text) <= 18 and text.isascii() and text.removeprefix("-").isdigit():
        return int(text)
    if not re.fullmatch(_NUMBER, text):
        return None
    from decimal import Decimal

    number = Decimal(text)
    return int(number) if number == int(number) and abs(int(number)) < 10**18 else None


class Fields:
    """Keys are matched in any letter case. A key with an empty value or a bare `null` counts as absent."""

    def __init__(self, mapping: Node, document: Document, complaint: str) -> None:
        """`complaint` is the message for a node that is no mapping."""
        if not isinstance(mapping, MappingNode):
            raise document.unreadable(complaint, start(mapping))
        self.mapping, self.document = mapping, document
        # The node of each key and of its value, absent or not.
        self.entries: dict[str, tuple[ScalarNode, Node]] = {}
        for key, value in mapping.value:
            if not isinstance(key, ScalarNode):
                raise document.unreadable("a key is a word, not a list or a mapping", start(key))
            name = key.value.strip().lower()
            if name in self.entries:
                raise document.unreadable(f"the key {quote(name)} is given twice", start(key))
            self.entries[name] = key, value

    @property
    def is_json_like(self) -> bool:
        return bool(self.mapping.flow_style) and any(key.style == '"' for key, _ in self.entries.values())

    def allow(self, names: Collection[str], where: str, place_of: Callable[[str], str | None]) -> None:
        """Refuse any other key. `place_of` knows the keys that are right in another part of the replay."""
        for name, (key, _) in self.entries.items():
            if name in names or name.startswith("x-"):
                continue
            if name == "<<":
                message = "YAML merge keys (<<) are not allowed: write the keys out"
                raise self.document.unreadable(message, start(key))
            if not names:
                advice = "this game has none"
            elif place := place_of(name):
                advice = f"put it {place}"
            else:
                advice = suggestion(name, names)
            raise self.document.unreadable(f"unknown key {quote(key.value)}{where}: {advice}", start(key))

    def node(self, name: str) -> Node | None:
        if name not in self.entries:
            return None
        node = self.entries[name][1]
        if isinstance(node, ScalarNode):
            text = node.value
            if not text or text.isspace() or node.tag == NULL_TAG:
                return None
            if text in _NULL_WORDS and not node.style and (text == "null" or name not in _FREE_TEXT_KEYS):
                return None
        return node

    def scalar(self, name: str) -> ScalarNode | None:
        node = self.node(name)
        if node is None or isinstance(node, ScalarNode):
            return node
        raise self.fault(name, f"{name} is one value, not a list or a mapping")

    def text(self, name: str) -> str | None:
        node = self.scalar(name) if name in self.entries else None
        return None if node is None else node.value.strip()

    def exact_text(self, name: str) -> str | None:
        """The text with its no-break spaces, which the parser was given as spaces. They matter in a seed."""
        node = self.scalar(name)
        if node is None:
            return None
        text: str = node.value
        written = self.document.text[start(node) : end(node)]
        if written.isascii() or "\n" in written or not re.search(f"[{NO_BREAK_SPACES}]", written):
            return text
        after_quote = written[1:] if node.style else written
        spaces = iter(re.findall(f"[ {NO_BREAK_SPACES}]", after_quote.strip()))
        return re.sub(" ", lambda _: next(spaces, " "), text.strip(" "))

    def number(self, name: str, lowest: int | None = None) -> int | None:
        text = self.text(name)
        if text is None:
            return None
        number = whole_number(text)
        if number is None or (lowest is not None and number < lowest):
            wanted = "a whole decimal number" + ("" if lowest is None else f" from {lowest} up")
            raise self.fault(name, f"{name} is {wanted}, not {quote(text)}")
        return number

    def word_or_number(self, name: str) -> str | int | None:
        text = self.text(name)
        number = None if text is None or text.isalpha() else whole_number(text)
        return text if number is None else number

    def nested(self, name: str, example: str) -> "Fields | None":
        node = self.node(name)
        return None if node is None else Fields(node, self.document, f"{name} is a mapping, like {example}")

    def items(self, name: str) -> list[Node]:
        """The items of a list. Any other value counts as a list of one."""
        node = self.node(name)
        if node is None:
            return []
        return [node] if isinstance(node, ScalarNode | MappingNode) else node.value

    def scalars(self, name: str) -> list[ScalarNode]:
        """The parts of a value that may be text or a list."""
        items = self.items(name)
        scalars = [item for item in items if isinstance(item, ScalarNode)]
        if len(scalars) < len(items):
            raise self.fault(name, f"{name} is text or a flat list")
        return scalars

    def start_of(self, name: str) -> int:
        return start(self.entries[name][1] if name in self.entries else self.mapping)

    def fault(self, name: str, message: str) -> SolitaireError:
        return self.document.unreadable(message, self.start_of(name))

    def checked(self, name: str, read: Callable[..., Answer], *arguments: object) -> Answer:
        """Call `read`, and report its error as a fault in this key's value."""
        try:
            return read(*arguments)
        except SolitaireError as error:
            raise self.fault(name, error.message) from None
