"""A high-score table as data, and as text, Markdown or CSV."""

import os
from hashlib import sha256
from typing import Any

from solitaire.core.cards import names
from solitaire.core.text import shorten
from solitaire.games import find_game

from ..tables import csv_text, table
from .listings import replay_name
from .ranking import WINNING_STATUSES, Contest, Row, ranked

ScoreTable = dict[str, Any]
_HEADERS = ("rank", "score", "status", "moves", "seed", "player", "file")
_CSV_KEYS = ("rank", "score", "status", "move_count", "seed", "player", "file", "document", "assisted")


def build(contest: Contest, rows: list[Row], *, top: int | None, best_per_player: bool) -> ScoreTable:
    return {
        "game": contest.game,
        "rules": dict(contest.rules),
        "deck": names(contest.deck) or None,
        "played": len(rows),
        "won": sum(row.status in WINNING_STATUSES for row in rows),
        "rows": [
            {"rank": rank, **row._asdict()}
            for rank, row in ranked(rows, best_per_player=best_per_player)[:top]
        ],
    }


def as_text(scores: ScoreTable, *, markdown: bool, short_names: bool) -> str:
    kind = find_game(scores["game"])
    deck = f"deck {_deck_name(scores)}" if scores["deck"] else ""
    title = ", ".join(filter(None, (kind.title, kind.describe_rules(scores["rules"]), deck)))
    title += f": {scores['played']:,} played, {scores['won']:,} won"
    rows = [
        (
            *(row["rank"], row["score"], row["status"] + " (assisted)" * row["assisted"], row["move_count"]),
            *(_fitted(row[key], markdown) for key in ("seed", "player")),
            replay_name(os.path.basename(row["file"]) if short_names else row["file"], row["document"]),
        )
        for row in scores["rows"]
    ]
    heading = f"### {title}\n" if markdown else title
    is_marked = any(row["assisted"] for row in scores["rows"])
    legend = "\n" * (1 + markdown) + "assisted: played with undos or hints" if is_marked else ""
    return f"{heading}\n{table(_HEADERS, rows, markdown=markdown)}{legend}"


def as_csv(tables: list[ScoreTable]) -> str:
    rows = (
        (
            one["game"],
            find_game(one["game"]).describe_rules(one["rules"]),
            _deck_name(one) if one["deck"] else "",
            *(row[key] for key in _CSV_KEYS),
        )
        for one in tables
        for row in one["rows"]
    )
    return csv_text(("game", "rules", "deck", *_CSV_KEYS), rows)


def _fitted(text: str | None, is_markdown: bool) -> str:
    return shorten(text or "", 200 if is_markdown else 40)


def _deck_name(scores: ScoreTable) -> str:
    return sha256(" ".join(scores["deck"]).encode()).hexdigest()[:8]
