"""An entrant's own check, by the rules that the contest's workflow gives the action."""

from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import yaml

from solitaire.core.errors import UsageError
from solitaire.replay.plain_files import read_text

from . import repository
from .action_inputs import ActionInputs
from .folder import EntriesFolder
from .judging import Ruling, judge_all_entries, judge_pull_request

_WORKFLOWS = ".github/workflows"


def judge_planned_entry(name: str, base: str | None) -> tuple[Ruling, str]:
    """What the action would say to a pull request by `name`, and the branch that it would go to."""
    name = name.strip().removeprefix("@")
    if not name:
        raise UsageError("the player's name is empty")
    with chdir(repository.top_folder()):
        inputs, base = _contest_inputs(), base or repository.likely_base()
        folder = EntriesFolder(inputs.entries or "")
        if inputs.is_organiser(name):
            return judge_all_entries(inputs, folder), base
        return judge_pull_request(inputs, folder, repository.planned_pull_request(name, base)), base


def _contest_inputs() -> ActionInputs:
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

    return ActionInputs.read(text_of)
