"""The action's inputs, which action.yml hands over as environment variables."""

import os
from dataclasses import dataclass

from solitaire import UsageError
from solitaire.core.text import quote
from solitaire.services.verifying.demands import Demands


@dataclass(frozen=True)
class Inputs:
    paths: list[str]
    entries: str | None
    # The author of a pull request who is no organiser, and so may change only their own entries.
    entrant: str | None
    like: list[str]
    require: list[str]
    min_score: int | None
    player: str | None
    par: bool
    site: str | None

    @classmethod
    def read(cls) -> "Inputs":
        entries, player, paths = _text("ENTRIES"), _text("PLAYER"), _lines("PATHS")
        if entries and (paths or player):
            raise UsageError("entries can't go with paths or player: its folders name the files and players")
        author = os.environ.get("PULL_REQUEST_AUTHOR", "")
        is_entrant = author and author.lower() not in map(str.lower, _words("ORGANISERS"))
        return cls(
            paths=paths or ["replays"],
            entries=entries,
            entrant=author if entries and is_entrant else None,
            like=_lines("LIKE"),
            require=_words("REQUIRE"),
            min_score=_min_score(),
            player=player,
            par=_is_par_wanted(),
            site=_text("SITE"),
        )

    def demands(self) -> Demands:
        return Demands(require=self.require, min_score=self.min_score, like=self.like, player=self.player)


def _text(name: str) -> str | None:
    return os.environ.get(f"INPUT_{name}", "").strip() or None


def _lines(name: str) -> list[str]:
    return [line.strip() for line in (_text(name) or "").splitlines() if line.strip()]


def _words(name: str) -> list[str]:
    return (_text(name) or "").replace(",", " ").split()


def _min_score() -> int | None:
    text = _text("MIN_SCORE")
    try:
        return None if text is None else int(text)
    except ValueError:
        raise UsageError(f"min-score is a whole number, not {quote(text or '')}") from None


def _is_par_wanted() -> bool:
    text = (_text("PAR") or "false").lower()
    if text not in ("true", "false"):
        raise UsageError(f"par is true or false, not {quote(text)}")
    return text == "true"
