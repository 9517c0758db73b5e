"""Expected values from other implementations: see fixtures/README.md."""

import csv
import json
import os
from pathlib import Path

import solitaire

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"
REPLAYS = ROOT / "replays"
# Random tests try this many times their usual number of cases.
SCALE = int(os.environ.get("SOLITAIRE_TEST_SCALE", "1"))


def rows(name):
    lines = (FIXTURES / "vectors" / name).read_text(encoding="utf-8").splitlines()
    if name.endswith(".tsv"):
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [json.loads(line) for line in lines]


def played(row):
    game = solitaire.deal(row["game"], row["seed"], **row.get("rules", {}))
    game.apply(row["moves"])
    return game


def result_of(game):
    return {"status": game.status, "score": game.score, "moves": game.move_count}
