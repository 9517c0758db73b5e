"""What may be asked of a replay beyond being true."""

from collections.abc import Collection, Iterable

from solitaire.core.errors import RequirementError, SolitaireError, StorageError, UsageError
from solitaire.core.game import Deal, deal_of
from solitaire.core.protocol import WINNING_STATUSES
from solitaire.core.text import listed, quote, suggestion
from solitaire.replay.files import StrPath, load
from solitaire.replay.verifier import Report

from .finding import ReplayFiles, as_paths

REQUIREMENTS = ("won", "finished", "claim", "unassisted")


class Demands:
    """`require` holds any of `won`, `finished`, `claim` and `unassisted`. `player` is the name to have.

    `like` names replays or folders of them, and a replay must have the game, cards and rules of one of those.
    Raises `UsageError` for an unknown word or a faulty `like` file, and `StorageError` for a missing one.
    """

    def __init__(
        self,
        *,
        require: Collection[str] = (),
        min_score: int | None = None,
        like: StrPath | Iterable[StrPath] = (),
        player: str | None = None,
    ) -> None:
        for word in require:
            if word not in REQUIREMENTS:
                raise UsageError(f"unknown requirement {quote(word)}: {suggestion(word, REQUIREMENTS)}")
        if player == "":
            raise UsageError("the player's name is empty")
        self._required, self._min_score, self._player = require, min_score, player
        self._deals = [_deal_to_match(file) for path in as_paths(like) for file in _files_to_match(path)]

    def unmet(self, report: Report) -> RequirementError | None:
        """The first demand that the report of a true replay falls short of."""
        reason = self._wrong_deal(report) or self._wrong_player(report) or self._shortfall(report)
        return RequirementError(reason, file=report.file, line=report._first_line) if reason else None

    def _wrong_deal(self, report: Report) -> str | None:
        if not self._deals:
            return None
        same_game = [deal for deal in self._deals if deal.kind.name == report.game]
        if not same_game:
            return f"the game must be {_any_of(deal.kind.name for deal in self._deals)}, not {report.game}"
        same_cards = [deal for deal in same_game if deal.cards == report._cards]
        if not same_cards:
            return f"the cards are not {_any_of(map(_cards_name, same_game))}"
        if all(deal.rules != report.rules for deal in same_cards):
            describe = same_cards[0].kind.describe_rules
            wanted = _any_of(describe(deal.rules) for deal in same_cards)
            return f"the rules must be {wanted}, not {describe(report.rules or {})}"
        return None

    def _wrong_player(self, report: Report) -> str | None:
        if self._player is None or report.player == self._player:
            return None
        found = f"not {quote(report.player)}" if report.player else "but the replay names none"
        return f"the player must be {quote(self._player)}, {found}"

    def _shortfall(self, report: Report) -> str | None:
        if "won" in self._required and report.status not in WINNING_STATUSES:
            return f"a win is required, but the status is {report.status}"
        if "finished" in self._required and report.status == "playing":
            return "a finished game is required, but the status is playing"
        if "claim" in self._required and not report.claimed:
            return "a claim is required, but the replay has no result"
        if "unassisted" in self._required and report.assisted:
            return "an unassisted game is required, but the replay counts undos or hints"
        if self._min_score is not None and (report.score or 0) < self._min_score:
            return f"a score of at least {self._min_score} is required, but the score is {report.score}"
        return None


def _files_to_match(path: str) -> list[str]:
    """An empty folder is refused, because with nothing to match every replay would pass."""
    found = ReplayFiles(path)
    if not found.files:
        raise UsageError(f"nothing to match: {found.nothing_found().message}", file=path)
    return found.files


def _deal_to_match(path: str) -> Deal:
    """A fault in this file is bad usage, and not a failed entry."""
    try:
        return deal_of(load(path).game)
    except StorageError:
        raise
    except SolitaireError as error:
        message = f"the replay to match must be one valid replay: {error.message}"
        raise UsageError(message, file=path, line=error.line, column=error.column) from None


def _cards_name(deal: Deal) -> str:
    if deal.position is not None:
        return "those of the required position"
    return "the required deck" if deal.seed is None else f"those of seed {quote(deal.seed)}"


def _any_of(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return listed(distinct if len(distinct) <= 3 else [*distinct[:2], f"{len(distinct) - 2} others"])
