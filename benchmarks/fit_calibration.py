"""Fits the Klondike coach's calibration to the results of its own games. Needs numpy.

The games are kept in build/, and a run plays only those that are missing there. After a change to how the
coach plays, delete that file.
"""

import argparse
import inspect
import json
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

import solitaire
from solitaire.games.klondike.coach.estimates import Evidence
from solitaire.games.klondike.coach.hints import guidance_at
from solitaire.games.klondike.coach.sight import KlondikeSight
from solitaire.workers import ordered_map

GAMES_FILE = Path("build/calibration-games.jsonl")
GAMES = [
    ({"stock": "waste"}, 2000),
    ({"stock": "cycle"}, 700),
    ({"stock": "waste", "draw": 1}, 300),
    ({"passes": 3}, 800),
    ({"passes": 2, "draw": 1}, 60),
    ({"scoring": "vegas"}, 250),
    ({"scoring": "vegas", "draw": 1}, 60),
]
# A target is this much the next target, and for the rest the next estimate, which is far less noisy.
TRACE = 0.9
# Pulls the weights toward those that change nothing.
UNCHANGED, SHRINKAGE = np.array([0.0, 1.0, 0.0, 0.0]), 3.0


def play(task):
    """The evidence for each plan that was estimated, and then the first exact worth."""
    rules, seed = task
    game, estimates = solitaire.deal("klondike", f"calibration {seed}", **rules), []
    while game.status == "playing":
        guidance = guidance_at(KlondikeSight.of(game.observe()), 1)
        planner = guidance.planner
        if not planner.looks_first or game.move_count % 4 == 0:
            worth = planner.worth
            if planner.is_exact or not planner.plan.shown:
                return task, estimates, worth
            estimates.append(planner.trials.evidence(planner.plan))
        if not guidance.moves_left:
            break
        game.apply(guidance.moves_left)
    cards_home = sum(game.view()["foundations"].values())
    return task, estimates, cards_home / 52 if rules.get("scoring") == "vegas" else float(cards_home == 52)


def played_games(jobs):
    GAMES_FILE.parent.mkdir(exist_ok=True)
    GAMES_FILE.touch()
    games = [json.loads(line) for line in GAMES_FILE.read_text().splitlines()]
    done = [task for task, _, _ in games]
    missing = [[rules, seed] for rules, count in GAMES for seed in range(count) if [rules, seed] not in done]
    with GAMES_FILE.open("a") as file:
        for game in ordered_map(play, missing, jobs):
            print(json.dumps(game), file=file, flush=True)
            games.append(game)
    return [([Evidence(*each) for each in estimates], outcome) for _, estimates, outcome in games]


def logistic_fit(rows):
    terms, targets = np.array([terms for terms, _ in rows]), np.array([target for _, target in rows])
    weights = UNCHANGED.copy()
    for _ in range(8):
        chances = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T @ (chances - targets) + SHRINKAGE * (weights - UNCHANGED)
        curvature = (terms.T * chances * (1 - chances)) @ terms + SHRINKAGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    return weights


def fitted(games):
    weights = defaultdict(lambda: UNCHANGED)
    for _ in range(12):
        rows = defaultdict(list)
        for estimates, target in games:
            for evidence in reversed(estimates):
                terms = evidence.terms()
                rows[evidence.family].append((terms, target))
                target = TRACE * target + (1 - TRACE) / (1 + np.exp(-weights[evidence.family] @ terms))
        weights.update({family: logistic_fit(found) for family, found in rows.items()})
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int)
    weights = fitted(played_games(parser.parse_args().jobs))
    lines = [f'    "{name}": {tuple(found.round(3).tolist())},' for name, found in sorted(weights.items())]
    table, source = "\n".join(["CALIBRATION = {", *lines, "}"]), Path(inspect.getfile(Evidence))
    source.write_text(re.sub(r"CALIBRATION = \{.*?\}", table, source.read_text(), flags=re.DOTALL))


if __name__ == "__main__":
    main()
