"""The text that a replay was read from, kept so that a save changes as little of it as it can."""

import json
import os
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from solitaire.core.game import deal_of

from .model import Replay
from .patch import Patcher
from .renaming import renamed_cards
from .syntax.documents import Document
from .syntax.encoding import encode_like
from .writer import render


@dataclass(frozen=True)
class Origin:
    """`before` and `after` surround the replay's `text` in a file whose bytes were `data`."""

    as_read: Replay
    path: str
    text: str
    before: str = ""
    after: str = ""
    data: bytes = b""

    def __reduce__(self) -> tuple[Any, ...]:
        # What is cached can be worked out again.
        return Origin, tuple(getattr(self, field.name) for field in fields(self))

    def updated(self, replay: Replay, path: str) -> bytes:
        """The bytes to save at `path`, now that the replay that was read has become `replay`."""
        is_same_deal = renamed_cards(deal_of(self.as_read.game), deal_of(replay.game)) is not None
        as_json = self._is_json_wanted(path)
        if as_json != self._is_json:
            from .other_keys import other_keys

            kept = other_keys(Document(self.text), as_json=as_json) if is_same_deal else {}
            return render(replay, as_json=as_json, other_keys=kept).encode()
        if is_same_deal and not self._is_as_we_write_it:
            text = self._patcher.updated(replay)
        else:
            text = render(replay, as_json=as_json)
        return encode_like(self.before + text + self.after, self.data)

    def _is_json_wanted(self, path: str) -> bool:
        """A file keeps its language, and a copy is in the one that its name stands for."""
        if os.path.abspath(path) == self.path:
            return self._is_json
        suffix = os.path.splitext(path)[1].lower()
        return suffix == ".json" or (self._is_json and suffix not in (".yaml", ".yml"))

    @cached_property
    def _is_json(self) -> bool:
        try:
            json.loads(self.text, parse_int=str)
        except ValueError:
            return False
        return True

    @cached_property
    def _is_as_we_write_it(self) -> bool:
        return self.text == render(self.as_read)

    @cached_property
    def _patcher(self) -> Patcher:
        return Patcher(self.text, self.as_read.game.moves)
