"""The inputs of the GitHub action. In a contest's workflow they are its rules."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from solitaire.core.errors import UsageError
from solitaire.core.text import quote
from solitaire.verifying.demands import Demands


@dataclass(frozen=True)
class ActionInputs:
    paths: list[str]
    entries: str | None
    organisers: list[str]
    like: list[str]
    require: list[str]
    min_score: int | None
    player: str | None

    @classmethod
    def read(cls, text_of: Callable[[str], str]) -> "ActionInputs":
        """`text_of` gives an input by its name in action.yml, and nothing for one that is not set."""
        entries, player, paths = text_of("entries"), text_of("player"), _lines(text_of("paths"))
        if entries and (paths or player):
            raise UsageError("entries can't go with paths or player: its folders name the files and players")
        require = _words(text_of("require"))
        # A contest ranks by the score that it works out, whatever an entry claims.
        if switch("require-score", text_of) is not False and not entries:
            require.append("score")
        return cls(
            paths=paths or ["replays"],
            entries=entries or None,
            organisers=_words(text_of("organisers")),
            like=_lines(text_of("like")),
            require=require,
            min_score=_min_score(text_of("min-score")),
            player=player or None,
        )

    def demands(self) -> Demands:
        return Demands(require=self.require, min_score=self.min_score, like=self.like, player=self.player)

    def is_organiser(self, name: str) -> bool:
        return any(is_same_name(name, organiser) for organiser in self.organisers)


def switch(name: str, text_of: Callable[[str], str]) -> bool | None:
    """An input that is true or false. None if it is not set."""
    text = text_of(name).lower()
    if text not in ("true", "false", ""):
        raise UsageError(f"{name} is true or false, not {quote(text)}")
    return text == "true" if text else None


def name_key(name: str) -> str:
    """GitHub takes a name in any letter case, and a file system may store its accents apart."""
    return unicodedata.normalize("NFC", name.lower())


def is_same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _min_score(text: str) -> int | None:
    try:
        return int(text) if text else None
    except ValueError:
        raise UsageError(f"min-score is a whole number, not {quote(text)}") from None
