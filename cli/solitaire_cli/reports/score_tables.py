"""A high-score table as text, Markdown or CSV."""

import os
from hashlib import sha256

from solitaire import ScoreTable, catalog
from solitaire.text import shorten

from .listings import replay_name
from .tables import csv_text, table

_HEADERS = ("rank", "score", "status", "moves", "seed", "player", "file")
_CSV_KEYS = ("rank", "score", "status", "move_count", "seed", "player", "file", "document", "assisted")


def as_text(scores: ScoreTable, *, markdown: bool, short_names: bool) -> str:
    title = catalog.about(scores.game).heading(scores.rules)
    if scores.deck:
        title += f", deck {_deck_name(scores)}"
    title += f": {scores.played:,} played, {scores.won:,} won"
    longest_name = 200 if markdown else 40
    rows = [
        (
            row.rank,
            row.score,
            f"{row.status} (assisted)" if row.assisted else row.status,
            row.move_count,
            shorten(row.seed or "", longest_name),
            shorten(row.player or "", longest_name),
            replay_name(os.path.basename(row.file) if short_names else row.file, row.document),
        )
        for row in scores.rows
    ]
    parts = [f"### {title}" if markdown else title, table(_HEADERS, rows, markdown=markdown)]
    if any(row.assisted for row in scores.rows):
        parts.append("assisted: played with undos or hints")
    return ("\n\n" if markdown else "\n").join(parts)


def as_csv(tables: list[ScoreTable]) -> str:
    rows = (
        (
            scores.game,
            catalog.about(scores.game).describe_rules(scores.rules),
            _deck_name(scores),
            *(getattr(row, key) for key in _CSV_KEYS),
        )
        for scores in tables
        for row in scores.rows
    )
    return csv_text(("game", "rules", "deck", *_CSV_KEYS), rows)


def _deck_name(scores: ScoreTable) -> str:
    return sha256(" ".join(scores.deck).encode()).hexdigest()[:8] if scores.deck else ""
