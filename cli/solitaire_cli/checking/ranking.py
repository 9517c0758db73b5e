"""High-score tables, from replays that verify."""

from collections.abc import Iterable
from typing import NamedTuple

from solitaire.core.protocol import RuleValues
from solitaire.replay.verifier import Report

WINNING_STATUSES = ("won", "complete")


class Row(NamedTuple):
    score: int
    status: str
    move_count: int
    seed: str | None
    player: str | None
    file: str
    document: int
    assisted: bool


class Contest(NamedTuple):
    """Games that may be compared. A deck without a seed could be stacked, so it only meets itself."""

    game: str
    rules: tuple[tuple[str, str | int], ...]
    deck: bytes

    @classmethod
    def of(cls, game: str, rules: RuleValues, seed: str | None, cards: bytes | str | None) -> "Contest":
        return cls(game, tuple(rules.items()), cards if seed is None and isinstance(cards, bytes) else b"")


def contest_of(report: Report) -> Contest:
    return Contest.of(report.game or "", report.rules or {}, report.seed, report._cards)


def row_of(report: Report) -> Row:
    outcome = (report.score or 0, report.status or "", report.move_count or 0)
    return Row(*outcome, report.seed, report.player, report.file, report.document, report.assisted)


def ranked(rows: Iterable[Row], *, best_per_player: bool) -> list[tuple[int, Row]]:
    """Best first. Equal scores share a rank; among them unassisted and shorter games come first."""
    ranks: list[tuple[int, Row]] = []
    players = set()
    for row in sorted(rows, key=lambda row: (-row.score, row.assisted, row.move_count)):
        if not (best_per_player and row.player in players):
            is_tied = ranks and ranks[-1][1].score == row.score
            ranks.append((ranks[-1][0] if is_tied else len(ranks) + 1, row))
        players.add(row.player)
    return ranks
