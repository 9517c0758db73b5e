"""The player's record goes by the cards alone, and keeps each table of points apart."""

import os
from pathlib import Path

import solitaire
from solitaire.library import SavedGame, played_games
from solitaire.progress import HighScores

# On seed 42, this move turns up a card.
MOVES = "47"


def add_game(name, scoring, bonus=0):
    path = Path(f"library/games/{name}.yaml")
    os.makedirs(path.parent, exist_ok=True)
    adjustments = f"adjustments: [{{after: 1, points: {bonus}}}]\n" if bonus else ""
    deal = f"format: 3\ngame: klondike\nseed: '42'\nrules: {{scoring: {scoring}}}\n"
    path.write_text(f"{deal}moves: '{MOVES}'\n{adjustments}")
    return path


def test_an_adjustment_counts_in_no_record(cli):
    add_game("plain", "{turn_up: 7}")
    padded = add_game("padded", "{turn_up: 7}", bonus=1000)
    assert solitaire.load(padded).game.score == 1007
    assert [game["score"] for game in cli("games --json").json["games"]] == [7, 7]
    for paths in (None, "library/games"):
        (group,) = solitaire.stats(paths).groups
        assert (group.played, group.best_score, group.mean_score) == (2, 7, 7)
    high_score, _ = HighScores().remarks(SavedGame.open(padded))
    assert high_score == "Your best under these rules is 7."


def test_each_table_is_a_rule_set_of_its_own(cli, monkeypatch):
    monkeypatch.setattr(played_games, "_has_settled", lambda *_: True)
    add_game("a", "{turn_up: 7, floor: 0}")
    add_game("b", "{floor: 0, turn_up: 7}")
    add_game("c", "windows")
    lone = add_game("d", "{turn_up: 9}")
    fresh = cli("stats --json").json
    assert [(group["rules"]["scoring"], group["played"]) for group in fresh["groups"]] == [
        ({"turn_up": 7, "floor": 0}, 2),
        ("windows", 1),
        ({"turn_up": 9}, 1),
    ]
    played_games._index_of.cache_clear()
    assert cli("stats --json").json == fresh
    headings = [line for line in cli("stats").out.splitlines() if line.startswith("Klondike")]
    assert len(set(headings)) == 3
    assert HighScores().remarks(SavedGame.open(lone))[0] == "That is your first score under these rules."
