"""What a contest's entries must pass. Every fault is found in one go."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import chdir
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from solitaire.core.deal import deal_key
from solitaire.core.errors import RequirementError, SolitaireError, UsageError
from solitaire.core.text import quote
from solitaire.ranking import Copies, unranked_row
from solitaire.replay.documents import Document
from solitaire.replay.storage import REPLAY_SUFFIXES
from solitaire.replay.verifier import Report, check, documents_in_file, documents_in_stream, verify_all
from solitaire.verifying.demands import Demands, SetDeal, requirement_error, wrong_player
from solitaire.verifying.finding import PassedOver, ReplayFiles

from . import repository
from .inputs import ActionInputs, inputs_in_workflow, is_same_name, name_key
from .repository import File, PullRequest


class Ruling(NamedTuple):
    """`judged` are the replays that were checked. `to_rank` also holds those that were entered before."""

    faults: list[SolitaireError]
    judged: list[Report]
    to_rank: list[Report]
    set_deals: list[SetDeal]
    passed_over: PassedOver = PassedOver()


class EntriesFolder:
    """Each player's games go in a folder of that name."""

    def __init__(self, path: str) -> None:
        self.path = PurePath(os.path.relpath(path)).as_posix()
        if self.path in (".", "..") or self.path.startswith("../"):
            raise UsageError(f"entries is a folder inside the repository, not {quote(path)}")

    def files(self) -> list[File]:
        """Every file in the folder, except for the `notes`."""
        return [file for file in self._present if not self._is_note(file)]

    def notes(self) -> PassedOver:
        """The organiser's files beside the players' folders, such as a README."""
        return PassedOver(tuple(file.path for file in self._present if self._is_note(file)))

    def holds(self, path: str) -> bool:
        return path.startswith(f"{self.path}/")

    def owner(self, path: str) -> str | None:
        """The player in whose folder a file lies."""
        folders = self._folders(path)
        return folders[0] if folders else None

    def why_off_limits(self, file: File, entrant: str) -> str | None:
        if is_same_name(self.owner(file.path) or "", entrant):
            return None
        change = "deletes" if file.is_deleted else "adds" if file.is_new else "changes"
        return f"the pull request {change} this file, but may touch only {self.path}/{entrant}/"

    def why_no_entry(self, file: File) -> str | None:
        if not file.is_plain:
            return "an entry must be a plain file, not a link or a submodule"
        if not self.owner(file.path):
            return f"an entry belongs in its player's folder, {self.path}/NAME/"
        if not _is_replay(file):
            suffixes = ", ".join(REPLAY_SUFFIXES)
            return f"this file would never be ranked: its name must end in one of {suffixes}"
        if any(folder.startswith(".") for folder in self._folders(file.path)):
            return "this file would never be ranked: it is in a hidden folder"
        return None

    @cached_property
    def _present(self) -> list[File]:
        return [file for file in repository.files_in(self.path) if os.path.lexists(file.path)]

    def _is_note(self, file: File) -> bool:
        return file.is_plain and not self.owner(file.path) and not _is_replay(file)

    def _folders(self, path: str) -> list[str]:
        return path.removeprefix(f"{self.path}/").split("/")[:-1] if self.holds(path) else []


def _is_replay(file: File) -> bool:
    return file.path.lower().endswith(REPLAY_SUFFIXES)


def judge_paths(inputs: ActionInputs) -> Ruling:
    """Check the action's `paths`, where there is no contest."""
    demands = inputs.demands()
    found = ReplayFiles(inputs.paths, leaving_out=demands.files_of_rules_alone())
    reports = list(found.reports(jobs=None))
    faults = [fault for report in reports for fault in _faults_of_replay(report, demands)]
    return Ruling(faults, reports, _rankable(reports, demands), demands.set_deals, found.passed_over)


def judge_all_entries(inputs: ActionInputs) -> Ruling:
    """Check a whole contest. Copies pass, since only a pull request shows which game came later."""
    folder = EntriesFolder(inputs.entries)
    if not os.path.isdir(folder.path):
        raise UsageError(
            "there is no such folder. To commit an empty one, put a README in it", file=folder.path
        )
    demands, files = inputs.demands(), folder.files()
    faults: list[SolitaireError] = [
        RequirementError(reason, file=file.path) for file in files if (reason := folder.why_no_entry(file))
    ]
    reports = _verified_entries(files, folder)
    for report in reports:
        faults += _faults_of_entry(report, folder.owner(report.file) or "", demands)
    _name_after_folders(reports, folder)
    return Ruling(faults, reports, _rankable(reports, demands), demands.set_deals, folder.notes())


def judge_pull_request(inputs: ActionInputs, pull_request: PullRequest) -> Ruling:
    """Check the pull request of an entrant, who may change only their own entries."""
    folder, entrant, changed = EntriesFolder(inputs.entries), pull_request.author, pull_request.files
    faults: list[SolitaireError] = list(_misplaced(pull_request, folder))
    demands = _demands_unless_spoilt(inputs, changed, folder)
    if demands is None:
        return Ruling(faults, [], [], [])
    own = [file for file in changed if not folder.why_off_limits(file, entrant)]
    reports = _verified_entries(own, folder)
    # A game in the wrong place has its other faults told too, so that one more try is enough.
    strays = [
        file.path
        for file in changed
        if file.is_new and file.is_plain and folder.holds(file.path)
        if folder.why_off_limits(file, entrant) or folder.why_no_entry(file)
    ]
    for report in [*reports, *(stray for stray in verify_all(strays) if stray.game)]:
        faults += _faults_of_entry(report, entrant, demands)
    for file in own:
        faults += _changes_to_closed_deals(pull_request, file, demands.set_deals)
    changed_paths = {file.path for file in changed}
    earlier = _verified_entries([file for file in folder.files() if file.path not in changed_paths], folder)
    _name_after_folders([*earlier, *reports], folder)
    faults += _copies(reports, earlier)
    faults.sort(key=lambda fault: fault.file or "")
    return Ruling(faults, reports, _rankable([*earlier, *reports], demands), demands.set_deals)


def judge_planned_entry(name: str, base: str | None) -> tuple[Ruling, str]:
    """What the action would say to a pull request by `name`, and the branch that it would go to."""
    name = name.strip().removeprefix("@")
    if not name:
        raise UsageError("the player's name is empty")
    with chdir(repository.top_folder()):
        inputs, base = inputs_in_workflow(), base or repository.likely_base()
        if inputs.is_organiser(name):
            return judge_all_entries(inputs), base
        return judge_pull_request(inputs, repository.planned_pull_request(name, base)), base


def _misplaced(pull_request: PullRequest, folder: EntriesFolder) -> Iterator[RequirementError]:
    if not pull_request.files:
        yield RequirementError("the pull request changes no file")
    for file in pull_request.files:
        reason = folder.why_off_limits(file, pull_request.author)
        if reason := reason or (None if file.is_deleted else folder.why_no_entry(file)):
            yield RequirementError(reason, file=file.path)


def _demands_unless_spoilt(
    inputs: ActionInputs, changed: list[File], folder: EntriesFolder
) -> Demands | None:
    """None if the pull request, which fails anyway, may have broken a deal or put a link in its place."""
    elsewhere = [file for file in changed if not folder.holds(file.path)]
    if any(not (file.is_plain or file.is_deleted) for file in elsewhere):
        return None
    try:
        return inputs.demands()
    except SolitaireError:
        if elsewhere:
            return None
        raise


def _verified_entries(files: list[File], folder: EntriesFolder) -> list[Report]:
    """A link is never read, since it could lead anywhere."""
    return list(verify_all([file.path for file in files if not folder.why_no_entry(file)], jobs=None))


def _faults_of_replay(report: Report, demands: Demands) -> list[SolitaireError]:
    return [*filter(None, [report.error]), *demands.all_unmet(report)]


def _faults_of_entry(report: Report, player: str, demands: Demands) -> list[SolitaireError]:
    faults = _faults_of_replay(report, demands)
    if report.game and not is_same_name(report.player or "", player):
        faults.append(requirement_error(wrong_player(player, report), report))
    if report.move_count == 0:
        faults.append(requirement_error("the entry has no moves", report))
    return faults


def _name_after_folders(reports: list[Report], folder: EntriesFolder) -> None:
    """A player gets one row, however the name is spelt."""
    spellings: dict[str, str] = {}
    for report in reports:
        owner = folder.owner(report.file) or ""
        report.player = spellings.setdefault(name_key(owner), owner)


def _copies(new: list[Report], earlier: list[Report]) -> Iterator[RequirementError]:
    played = [report for report in new if report.move_count]
    copies = Copies(unranked_row(report) for report in [*earlier, *played] if report.move_count)
    for report in played:
        if rival := copies.same_as(unranked_row(report)):
            reason = f"this plays the same cards, in the same order, as an entry by {quote(rival)}"
            yield requirement_error(reason, report)


def _rankable(reports: list[Report], demands: Demands) -> list[Report]:
    played = (report for report in reports if report.ok and report.move_count)
    return [report for report in played if report.deal and not demands.wrong_deal(report.deal)]


class _EntryText(NamedTuple):
    # Without their endings, which git may change, and without the dividers between replays.
    lines: list[str]
    first_line: int


def _changes_to_closed_deals(
    pull_request: PullRequest, file: File, set_deals: list[SetDeal]
) -> Iterator[RequirementError]:
    """An error for each closed deal whose entries in the file differ. It may gain one on an open deal."""
    names: dict[object, str] = {deal_key(one.deal): one.name for one in set_deals if one.closed}
    if not names:
        return
    old_content = pull_request.old_content(file) if file.was_plain else b""
    before = _entries(documents_in_stream(io.BytesIO(old_content), file.path), names)
    after = _entries(documents_in_file(file.path) if file.is_plain else (), names)
    for name in names.values():
        old, new = before.get(name, []), after.get(name, [])
        if [entry.lines for entry in old] != [entry.lines for entry in new]:
            change = "changes" if len(old) == len(new) else "adds" if len(old) < len(new) else "removes"
            message = f"the deal {quote(name)} is closed, but the pull request {change} an entry on it"
            yield RequirementError(message, file=file.path, line=new[-1].first_line if new else None)


def _entries(documents: Iterable[Document | Report], names: dict[object, str]) -> dict[str, list[_EntryText]]:
    """The documents that are on a closed deal, by the name of that deal."""
    entries: dict[str, list[_EntryText]] = {}
    for document in documents:
        deal = check(document).deal
        if isinstance(document, Document) and deal and (name := names.get(deal_key(deal))):
            lines = [line for line in document.text.splitlines() if line.strip() not in ("", "---", "...")]
            entries.setdefault(name, []).append(_EntryText(lines, document.first_line))
    return entries
