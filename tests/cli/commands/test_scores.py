import os
import shutil
from pathlib import Path

import pytest

import solitaire
from tests.support.endgames import needs_speed
from tests.support.vectors import FIXTURES, REPLAYS


@pytest.fixture(autouse=True)
def _games(_own_folder):
    os.mkdir("games")
    won = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
    for name, moves, player, undos in [
        ("a", 205, "one", 0),
        ("b", 50, "two", 1),
        ("c", 50, "one", 0),
        ("d", 1, None, 0),
        ("unplayed", 0, "three", 0),
    ]:
        solitaire.save(solitaire.Replay(won.at(moves), player=player, undos=undos), f"games/{name}.yaml")
    others = {
        "deck": solitaire.deal("klondike", deck=won.deck),
        "draw-1": solitaire.deal("klondike", 2, draw=1),
    }
    for name, game in others.items():
        game.apply(won.moves[0] if name == "deck" else "d")
        solitaire.save(game, f"games/{name}.yaml")
    shutil.copy(REPLAYS / "superstition-complete.yaml", "games")
    shutil.copy(FIXTURES / "broken/claim-wrong.yaml", "games")


def test_formats(cli, snapshot):
    cli("scores games")
    cli("scores games --seed 1 --format markdown")
    cli("scores games --format csv --top 1")
    cli("scores games --game superstition --json")
    cli("scores")
    cli("scores missing", code=2)
    assert cli.transcript == snapshot


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--seed 1", [(1, "a"), (2, "c"), (2, "b"), (4, "d")]),
        ("--seed 1 --top 2", [(1, "a"), (2, "c")]),
        ("--seed 1 --best-per-player", [(1, "a"), (2, "b"), (3, "d")]),
        ("--like games/draw-1.yaml --like games/a.yaml --player two", [(1, "b")]),
        ("--player two", [(1, "b")]),
        ("--like games/d.yaml", [(1, "a"), (2, "c"), (2, "b"), (4, "d"), (4, "deck")]),
    ],
)
def test_filters_and_ranks(cli, options, expected):
    (table,) = cli(f"scores games --json {options}").json["tables"]
    assert [(row["rank"], row["file"][6:-5]) for row in table["rows"]] == expected


def test_games_with_their_own_decks_share_a_table_apart_from_seeded_ones(cli):
    for seed in (5, 6):
        game = solitaire.deal("klondike", deck=solitaire.deal("klondike", seed).deck)
        game.apply("d")
        solitaire.save(solitaire.Replay(game, player="one"), f"games/deck-{seed}.yaml")
    found = solitaire.scores("games", game="klondike", standings=True)
    (table,) = [table for table in found.tables if table.own_decks]
    assert (table.played, table.deck) == (3, None) and len({tuple(row.deck) for row in table.rows}) == 3
    (own,) = [standings for standings in found.standings if standings.own_decks]
    seeded = [deal for standings in found.standings if standings is not own for deal in standings.deals]
    assert len(own.deals) == 3 and sorted(deal.seed for deal in seeded) == ["1", "2"]
    assert cli("scores games --standings").out.count("no seed dealt these cards") == 1


@needs_speed
def test_a_deal_that_is_proven_lost_has_no_par(cli):
    Path("lost.yaml").write_text("{game: klondike, seed: 11, rules: {stock: waste}, moves: d}")
    assert "par of none: the deal can't be won" in cli("scores lost.yaml --par").out
