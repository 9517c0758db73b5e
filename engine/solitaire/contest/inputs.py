"""The inputs of the GitHub action. In a contest's workflow they are its rules."""

import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

import yaml

from solitaire.core.errors import UsageError
from solitaire.core.text import quote
from solitaire.replay.storage import read_text
from solitaire.verifying.demands import Demands

_WORKFLOWS = ".github/workflows"


class ActionInputs:
    def __init__(self, text_of: Callable[[str], str]) -> None:
        """`text_of` gives an input by its name in action.yml, and nothing for one that is not set."""
        self.entries, self._player = text_of("entries"), text_of("player") or None
        if self.entries and (text_of("paths") or self._player):
            raise UsageError("entries can't go with paths or player: its folders name the files and players")
        self.paths = _lines(text_of("paths")) or ["replays"]
        self.like = _lines(text_of("like"))
        self._organisers = _words(text_of("organisers"))
        self._rules = text_of("rules") or None
        self._min_score = _min_score(text_of("min-score"))
        self._require = _words(text_of("require"))
        # A contest ranks by the score that it works out, whatever an entry claims.
        if switch("require-score", text_of) is not False and not self.entries:
            self._require.append("score")

    def demands(self) -> Demands:
        return Demands(
            require=self._require,
            min_score=self._min_score,
            like=self.like,
            rules=self._rules,
            player=self._player,
        )

    def is_organiser(self, name: str) -> bool:
        return any(is_same_name(name, organiser) for organiser in self._organisers)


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


def inputs_in_workflow() -> ActionInputs:
    """The inputs that the current folder's workflow gives the action on a pull request."""
    for path in sorted(Path(_WORKFLOWS).glob("*.y*ml")):
        try:
            workflow = yaml.load(read_text(path), yaml.BaseLoader)
        except yaml.YAMLError:
            raise UsageError("this workflow is not valid YAML", file=str(path)) from None
        if "pull_request" in _part(workflow, "on"):
            for given in _inputs_of_steps(workflow):
                if given.get("entries"):
                    return _read(given, str(path))
    raise UsageError(f"this is no contest: no workflow in {_WORKFLOWS} checks the entries of a pull request")


def _inputs_of_steps(workflow: object) -> Iterator[dict[str, object]]:
    jobs = _part(workflow, "jobs")
    for job in jobs.values() if isinstance(jobs, dict) else ():
        for step in _part(job, "steps"):
            if isinstance(given := _part(step, "with"), dict):
                yield given


def _part(mapping: object, key: str) -> str | list[object] | dict[str, object]:
    return mapping.get(key, "") if isinstance(mapping, dict) else ""


def _read(given: dict[str, object], file: str) -> ActionInputs:
    def text_of(name: str) -> str:
        text = str(given.get(name, "")).strip()
        if "${{" not in text:
            return text
        # These make no difference to an entrant.
        if name in ("organisers", "require-score"):
            return ""
        raise UsageError(f"only GitHub can work out the input {name}: write out its value", file=file)

    return ActionInputs(text_of)
