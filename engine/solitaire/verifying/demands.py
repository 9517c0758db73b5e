"""What may be asked of a replay beyond being true."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import PurePath
from typing import NamedTuple

from solitaire.core.deal import Deal, deal_key
from solitaire.core.errors import RequirementError, SolitaireError, StorageError, UsageError
from solitaire.core.protocol import WINNING_STATUSES, GameKind, RuleValue, RuleValues, spells_out_table
from solitaire.core.text import comparable_name, listed, quote, suggestion
from solitaire.library.assistance import KnownHelp
from solitaire.replay.files import load, rules_in_file
from solitaire.replay.storage import StrPath
from solitaire.replay.verifier import Report, verify_all

from .finding import ReplayFiles, as_paths, natural_order

_CLOSED_FOLDER = "closed"


class Requirement(StrEnum):
    WON = "won"
    FINISHED = "finished"
    CLAIM = "claim"
    SCORE = "score"
    UNASSISTED = "unassisted"


class SetDeal(NamedTuple):
    """A deal of `like`. It is named after its file, and is `closed` if that is in a folder called closed."""

    deal: Deal
    name: str
    closed: bool


class _SetRules(NamedTuple):
    file: str
    kind: GameKind
    rules: RuleValues


class Demands:
    """The arguments are those of `solitaire.verify`."""

    def __init__(
        self,
        *,
        require: Iterable[str] = (),
        min_score: float | None = None,
        like: StrPath | Iterable[StrPath] = (),
        rules: StrPath | None = None,
        player: str | None = None,
    ) -> None:
        words = [require] if isinstance(require, str) else list(require)
        for word in words:
            if word not in list(Requirement):
                raise UsageError(f"unknown requirement {quote(word)}: {suggestion(word, Requirement)}")
        if player == "":
            raise UsageError("the player's name is empty")
        self._required, self._min_score = set(words), min_score
        self._player = comparable_name(player)
        self._known_help = KnownHelp()
        self.set_deals = _read_set_deals(like)
        self._deals = [set_deal.deal for set_deal in self.set_deals]
        self._set_rules: _SetRules | None = None
        if rules is not None:
            file = os.fspath(rules)
            with _as_bad_usage(file, "can't read the rules to demand"):
                self._set_rules = _SetRules(file, *rules_in_file(file))

    def files_of_rules_alone(self) -> list[str]:
        """The file of `rules`, unless it is a replay too. A search for replays should pass it over."""
        if self._set_rules is None or not os.path.isfile(self._set_rules.file):
            return []
        is_replay = any(report.deal for report in verify_all([self._set_rules.file]))
        return [] if is_replay else [self._set_rules.file]

    def unmet(self, report: Report) -> RequirementError | None:
        """The first demand that the report of a true replay falls short of."""
        reason = next(self._reasons(report), None)
        return requirement_error(reason, report) if reason else None

    def all_unmet(self, report: Report) -> list[RequirementError]:
        """Every demand that a replay falls short of, as far as it could be read and played."""
        return [requirement_error(reason, report) for reason in self._reasons(report)]

    def _reasons(self, report: Report) -> Iterator[str]:
        if report.deal is None:
            return
        if wrong_deal := self.wrong_deal(report.deal):
            yield wrong_deal
        if self._player is not None and report.player != self._player:
            yield wrong_player(self._player, report)
        if report.status is not None:
            yield from self._wrong_endings(report)
        if too_low := self._too_low(report):
            yield too_low
        if "claim" in self._required and not report.claimed:
            yield "a claim is required, but the replay has no result"
        elif "score" in self._required and not report.claims_score:
            yield "a claimed score is required, but the replay has no score in its result"
        if "unassisted" in self._required and report.assisted:
            yield "an unassisted game is required, but the replay counts undos or hints"
        elif "unassisted" in self._required and self._known_help.had_help(report):
            yield "an unassisted game is required, but your library knows that this one had help"

    def wrong_deal(self, deal: Deal) -> str | None:
        """Why `rules` or `like` rule out this deal, if they do."""
        if wanted := self._set_rules:
            if deal.kind.name != wanted.kind.name:
                return f"the game must be {wanted.kind.name}, not {deal.kind.name}"
            if deal.rules != wanted.rules:
                return (
                    f"the rules differ from those of {wanted.file}: {_differences(wanted.rules, deal.rules)}"
                )
        return _mismatch(deal, self._deals) if self._deals else None

    def _wrong_endings(self, report: Report) -> Iterator[str]:
        is_won = report.status in WINNING_STATUSES
        # A position can be written down as won.
        if is_won and not report.move_count and not self._required.isdisjoint(("won", "finished")):
            yield "a game that was played is required, but this one is won before any move"
        if "won" in self._required and not is_won:
            yield f"a win is required, but the status is {report.status}"
        elif "finished" in self._required and report.status == "playing":
            yield "a finished game is required, but the status is playing"

    def _too_low(self, report: Report) -> str | None:
        """A replay's author chooses its table and its adjustments, so neither may lift it to the minimum."""
        if self._min_score is None or report.card_score is None:
            return None
        demand = f"a score of at least {self._min_score} is required"
        if spells_out_table(report.rules or {}) and not (self._set_rules or self._deals):
            return f"{demand}, but the replay sets its own points: pin its table with --rules or --like"
        if report.card_score >= self._min_score:
            return None
        if report.card_score == report.score:
            return f"{demand}, but the score is {report.score}"
        return f"{demand}, but the cards alone give {report.card_score}: adjustments don't count"


def requirement_error(reason: str, report: Report) -> RequirementError:
    return RequirementError(reason, file=report.file, line=report.first_line)


def wrong_player(wanted: str, report: Report) -> str:
    found = f"not {quote(report.player)}" if report.player else "but the replay names none"
    return f"the player must be {quote(wanted)}, {found}"


def _mismatch(deal: Deal, wanted: list[Deal]) -> str | None:
    same_game = [one for one in wanted if one.kind.name == deal.kind.name]
    if not same_game:
        return f"the game must be {_any_of(one.kind.name for one in wanted)}, not {deal.kind.name}"
    cards = deal.cards
    same_cards = [one for one in same_game if one.cards == cards]
    if not same_cards:
        return f"the cards are not {_any_of(map(_cards_name, same_game))}"
    if any(one.rules == deal.rules for one in same_cards):
        return None
    # A description only names a table of points, which would not say what to mend.
    if spells_out_table(same_cards[0].rules):
        return f"the rules differ from the required ones: {_differences(same_cards[0].rules, deal.rules)}"
    describe = deal.kind.describe_rules
    return (
        f"the rules must be {_any_of(describe(one.rules) for one in same_cards)}, not {describe(deal.rules)}"
    )


def _differences(wanted: RuleValues, found: RuleValues) -> str:
    differences: list[str] = []
    for name, right in wanted.items():
        given = found[name]
        if isinstance(right, dict) and isinstance(given, dict):
            differences += (f"{name} {difference}" for difference in _differences_in_points(right, given))
        elif right != given:
            differences.append(f"{name} must be {_value_name(right)}, not {_value_name(given)}")
    return "; ".join(differences)


def _differences_in_points(wanted: dict[str, int], found: dict[str, int]) -> Iterator[str]:
    for key in wanted | found:
        if key not in found:
            yield f"must have {key}: {wanted[key]}"
        elif key not in wanted:
            yield f"must not have {key}: {found[key]}"
        elif wanted[key] != found[key]:
            yield f"must have {key}: {wanted[key]}, not {found[key]}"


def _value_name(value: RuleValue) -> str:
    return f"the table {value}" if isinstance(value, dict) else str(value)


def _cards_name(deal: Deal) -> str:
    if deal.position is not None:
        return "those of the required position"
    return "the required deck" if deal.seed is None else f"those of seed {quote(deal.seed)}"


def _any_of(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return listed(distinct if len(distinct) <= 3 else [*distinct[:2], f"{len(distinct) - 2} others"])


def _read_set_deals(like: StrPath | Iterable[StrPath]) -> list[SetDeal]:
    distinct: dict[object, SetDeal] = {}
    for path in as_paths(like):
        for set_deal in _deals_under(path):
            # A deal that was copied to the closed folder, and not moved there, is closed too.
            if set_deal.closed or deal_key(set_deal.deal) not in distinct:
                distinct[deal_key(set_deal.deal)] = set_deal
    return list(distinct.values())


def _deals_under(path: str) -> list[SetDeal]:
    found = ReplayFiles(path)
    # With nothing to match, every replay would pass.
    if not found.files:
        raise UsageError(f"nothing to match: {found.nothing_found([path]).message}")
    deals = [_set_deal(file, path if os.path.isdir(path) else os.path.dirname(file)) for file in found.files]
    return sorted(deals, key=lambda set_deal: natural_order(set_deal.name))


def _set_deal(file: str, top: str) -> SetDeal:
    """Closing a deal changes neither its name nor its place among the others."""
    inside = PurePath(file).relative_to(top)
    folders = [folder for folder in inside.parent.parts if folder.lower() != _CLOSED_FOLDER]
    closed = _CLOSED_FOLDER in map(str.lower, [PurePath(top).name, *inside.parent.parts])
    with _as_bad_usage(file, "the replay to match must be one valid replay"):
        deal = load(file).game.deal
    return SetDeal(deal, "/".join([*folders, inside.stem]), closed)


@contextmanager
def _as_bad_usage(path: str, complaint: str) -> Iterator[None]:
    """A fault in a file that sets a demand must not look like a replay that failed."""
    try:
        yield
    except StorageError:
        raise
    except SolitaireError as error:
        message = f"{complaint}: {error.message}"
        raise UsageError(message, file=path, line=error.line, column=error.column) from None
