"""What a contest's entries must pass. Every fault is found in one go."""

import os
from collections.abc import Iterator
from contextlib import chdir
from typing import NamedTuple

from solitaire.core.errors import RequirementError, SolitaireError, UsageError
from solitaire.core.text import quote
from solitaire.ranking.copies import Copies
from solitaire.ranking.rows import RankedGame
from solitaire.replay.verifier import Report, verify_all
from solitaire.verifying.demands import Demands, SetDeal, requirement_error, wrong_player
from solitaire.verifying.finding import PassedOver, ReplayFiles

from . import repository
from .entries import EntriesFolder, changes_to_closed_deals
from .inputs import ActionInputs, inputs_in_workflow, is_same_name, name_key
from .repository import File, PullRequest


class Ruling(NamedTuple):
    """`judged` are the replays that were checked. `to_rank` also holds those that were entered before."""

    faults: list[SolitaireError]
    judged: list[Report]
    to_rank: list[Report]
    set_deals: list[SetDeal]
    passed_over: PassedOver = PassedOver()


def judge_paths(inputs: ActionInputs) -> Ruling:
    """Check the action's `paths`, where there is no contest."""
    demands = inputs.demands()
    found = ReplayFiles(inputs.paths, leaving_out=demands.files_of_rules_alone())
    reports = list(found.reports(jobs=None))
    faults = [fault for report in reports for fault in _faults_of_replay(report, demands)]
    return Ruling(faults, reports, _rankable(reports, demands), demands.set_deals, found.passed_over)


def judge_all_entries(inputs: ActionInputs, folder: EntriesFolder) -> Ruling:
    """Check a whole contest. Copies pass, since only a pull request shows which game came later."""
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


def judge_pull_request(inputs: ActionInputs, folder: EntriesFolder, pull_request: PullRequest) -> Ruling:
    """Check the pull request of an entrant, who may change only their own entries."""
    entrant, changed = pull_request.author, pull_request.files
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
        faults += changes_to_closed_deals(pull_request, file, demands.set_deals)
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
        folder = EntriesFolder(inputs.entries or "")
        if inputs.is_organiser(name):
            return judge_all_entries(inputs, folder), base
        return judge_pull_request(inputs, folder, repository.planned_pull_request(name, base)), base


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
    copies = Copies(RankedGame.of(report) for report in [*earlier, *played] if report.move_count)
    for report in played:
        if rival := copies.same_as(RankedGame.of(report)):
            reason = f"this plays the same cards, in the same order, as an entry by {quote(rival)}"
            yield requirement_error(reason, report)


def _rankable(reports: list[Report], demands: Demands) -> list[Report]:
    played = (report for report in reports if report.ok and report.move_count)
    return [report for report in played if report.deal and not demands.wrong_deal(report.deal)]
