"""Cards that a player named could be made up, so such games stay apart from seeded ones."""

import os

import pytest

import solitaire
from tests.support.real_cards import at_the_table


@pytest.fixture(autouse=True)
def _games(_own_folder):
    os.mkdir("games")
    for name, moves in [("klondike", "d d"), ("superstition", "1 2 3 4")]:
        for seed in (1, 2):
            game = solitaire.deal(name, seed)
            game.apply(moves)
            solitaire.save(solitaire.Replay(game, player="ann"), f"games/{name}-{seed}.yaml")
            solitaire.save(
                solitaire.Replay(at_the_table(game), player="bob"), f"games/{name}-{seed}-table.yaml"
            )


def grouped(tables):
    return sorted(sorted(os.path.basename(row.file)[:-5] for row in table.rows) for table in tables)


@pytest.mark.parametrize("like", [(), "games"])
def test_each_klondike_position_has_a_table_and_superstition_has_one_for_all(like):
    found = solitaire.scores("games", like=like, standings=True)
    assert grouped(found.tables) == [
        ["klondike-1", "klondike-2"],
        ["klondike-1-table"],
        ["klondike-2-table"],
        ["superstition-1", "superstition-2"],
        ["superstition-1-table", "superstition-2-table"],
    ]
    assert [len(one.deals) for one in found.standings] == [table.played for table in found.tables]


@pytest.mark.parametrize("name", ["klondike", "superstition"])
def test_a_seeded_game_and_its_twin_at_the_table_are_not_alike(cli, name):
    seeded, twin = f"games/{name}-1.yaml", f"games/{name}-1-table.yaml"
    assert "not those of seed '1'" in cli(f"verify {twin} --like {seeded}", code=1).out
    assert "not those of the required position" in cli(f"verify {seeded} --like {twin}", code=1).out
    cli(f"verify {twin} --like {twin}")


def test_titles_and_par(cli, snapshot):
    cli("scores games --player bob --par")
    cli("scores games --player bob --format csv")
    cli("scores games/klondike-1-table.yaml --standings --par --json")
    assert cli.transcript == snapshot
