"""What may be asked of a replay beyond being true."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from solitaire.core.deal import Deal, deal_key
from solitaire.core.errors import RequirementError, SolitaireError, StorageError, UsageError
from solitaire.core.protocol import WINNING_STATUSES
from solitaire.core.text import listed, quote, suggestion
from solitaire.library.assistance import KnownHelp
from solitaire.replay.files import StrPath, load
from solitaire.replay.verifier import Report

from .finding import ReplayFiles, as_paths, natural_order

REQUIREMENTS = ("won", "finished", "claim", "score", "unassisted")
_CLOSED_FOLDER = "closed"


class SetDeal(NamedTuple):
    """A deal of `like`. It is named after its file, and is `closed` if that is in a folder called closed."""

    deal: Deal
    name: str
    closed: bool


class Demands:
    """The arguments are those of `solitaire.verify`."""

    def __init__(
        self,
        *,
        require: Iterable[str] = (),
        min_score: float | None = None,
        like: StrPath | Iterable[StrPath] = (),
        player: str | None = None,
    ) -> None:
        words = [require] if isinstance(require, str) else list(require)
        for word in words:
            if word not in REQUIREMENTS:
                raise UsageError(f"unknown requirement {quote(word)}: {suggestion(word, REQUIREMENTS)}")
        if player == "":
            raise UsageError("the player's name is empty")
        self._required, self._min_score = set(words), min_score
        self._player = player and unicodedata.normalize("NFC", player)
        self._known_help = KnownHelp()
        self.set_deals = _read_set_deals(like)
        self._deals = [set_deal.deal for set_deal in self.set_deals]

    def unmet(self, report: Report) -> RequirementError | None:
        """The first demand that the report of a true replay falls short of."""
        reason = next(self._reasons(report), None)
        return requirement_error(reason, report) if reason else None

    def all_unmet(self, report: Report) -> list[RequirementError]:
        """Every demand that a replay falls short of, as far as it could be read and played."""
        return [requirement_error(reason, report) for reason in self._reasons(report)]

    def _reasons(self, report: Report) -> Iterator[str]:
        if report.game is None:
            return
        if wrong_deal := self.wrong_deal(report):
            yield wrong_deal
        if self._player is not None and report.player != self._player:
            yield wrong_player(self._player, report)
        if report.status is not None:
            yield from self._shortfalls(report)
        if "claim" in self._required and not report.claimed:
            yield "a claim is required, but the replay has no result"
        elif "score" in self._required and not report.claims_score:
            yield "a claimed score is required, but the replay has no score in its result"
        if "unassisted" in self._required and report.assisted:
            yield "an unassisted game is required, but the replay counts undos or hints"
        elif "unassisted" in self._required and self._known_help.had_help(report):
            yield "an unassisted game is required, but your library knows that this one had help"

    def wrong_deal(self, report: Report) -> str | None:
        if not self._deals or not report.deal:
            return None
        same_game = [deal for deal in self._deals if deal.kind.name == report.game]
        if not same_game:
            return f"the game must be {_any_of(deal.kind.name for deal in self._deals)}, not {report.game}"
        same_cards = [deal for deal in same_game if deal.cards == report.deal.cards]
        if not same_cards:
            return f"the cards are not {_any_of(map(_cards_name, same_game))}"
        if all(deal.rules != report.rules for deal in same_cards):
            describe = same_cards[0].kind.describe_rules
            wanted = _any_of(describe(deal.rules) for deal in same_cards)
            return f"the rules must be {wanted}, not {describe(report.rules or {})}"
        return None

    def _shortfalls(self, report: Report) -> Iterator[str]:
        """How the outcome falls short, in a game whose moves are legal."""
        is_won = report.status in WINNING_STATUSES
        # A position can be written down as won.
        if is_won and not report.move_count and not self._required.isdisjoint(("won", "finished")):
            yield "a game that was played is required, but this one is won before any move"
        if "won" in self._required and not is_won:
            yield f"a win is required, but the status is {report.status}"
        elif "finished" in self._required and report.status == "playing":
            yield "a finished game is required, but the status is playing"
        if self._min_score is not None and (report.score or 0) < self._min_score:
            yield f"a score of at least {self._min_score} is required, but the score is {report.score}"


def requirement_error(reason: str, report: Report) -> RequirementError:
    return RequirementError(reason, file=report.file, line=report.first_line)


def wrong_player(wanted: str, report: Report) -> str:
    found = f"not {quote(report.player)}" if report.player else "but the replay names none"
    return f"the player must be {quote(wanted)}, {found}"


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
    return SetDeal(_deal_in(file), "/".join([*folders, inside.stem]), closed)


def _deal_in(path: str) -> Deal:
    """A fault in this file is bad usage, and not a failed entry."""
    try:
        return load(path).game.deal
    except StorageError:
        raise
    except SolitaireError as error:
        message = f"the replay to match must be one valid replay: {error.message}"
        raise UsageError(message, file=path, line=error.line, column=error.column) from None
