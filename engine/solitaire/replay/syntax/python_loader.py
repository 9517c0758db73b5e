"""PyYAML's own parser, taught to accept all that libyaml does.

libyaml is faster, but not every installation has it. Whether a file verifies must not depend on that, so
this parser has the last word on any text that libyaml refuses.
"""

import re
from typing import Any

import yaml

from .encoding import BOM

_BREAKS = "\r\n\x85\u2028\u2029"
_INDENTATION_WITH_TAB = re.compile(rf"(?<![^{_BREAKS}]) *+\t[ \t]*+(?=([#{_BREAKS}]|\Z)?)")


class PythonLoader(yaml.BaseLoader):
    """The scanner decides by what it peeks at, but copies values from the text, so a peek may stand in."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._text = text + "\0"
        self._plain_indent: int | None = None
        self._is_verbatim = self._is_in_header = False
        # For each tab that begins a line: its column, and whether the line is empty or only a comment.
        self._leading_tabs = {
            at: (at - found.start(), found[1] is not None)
            for found in _INDENTATION_WITH_TAB.finditer(text)
            for at in range(*found.span())
        }

    def peek(self, index: int = 0) -> str:
        at = self.pointer + index
        char: str = self._text[at]
        if char == "\t" and self._is_like_a_space(at):
            return " "
        # libyaml needs no space before the comment in "|# comment".
        if char == "#" and self._is_in_header:
            return " "
        # Inside [] and {}, PyYAML alone ends a bare word at a question mark.
        return "a" if char == "?" and self._plain_indent is not None else char

    def _is_like_a_space(self, at: int) -> bool:
        if at not in self._leading_tabs:
            return not (self._is_verbatim and self._text[at - 1] == "\\")
        if self._is_verbatim:
            return False
        column, is_line_empty = self._leading_tabs[at]
        continues_text = self._plain_indent is not None and column >= self._plain_indent
        return bool(self.flow_level) or is_line_empty or continues_text

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        # Joining files leaves a byte-order mark at the start of a line.
        while self.column == 0 and self.peek() == BOM:
            self.forward()
            self.column += 1
            super().scan_to_next_token()

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        self._is_in_header = True
        indicators = super().scan_block_scalar_indicators(start_mark)
        self._is_in_header = False
        return indicators

    def scan_plain(self) -> Any:
        self._plain_indent = self.indent + 1
        token = super().scan_plain()
        self._plain_indent = None
        return token

    def scan_block_scalar(self, style: str) -> Any:
        self._is_verbatim = True
        token = super().scan_block_scalar(style)
        self._is_verbatim = False
        return token

    def scan_flow_scalar(self, style: str) -> Any:
        self._is_verbatim = True
        token = super().scan_flow_scalar(style)
        self._is_verbatim = False
        # JSON, and so YAML, may write one character as two escapes: "\ud83d\ude00".
        token.value = token.value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        return token
