import os
import shlex
import shutil

import solitaire
from tests.support.endgames import needs_speed
from tests.support.real_cards import at_the_table
from tests.support.vectors import FIXTURES, REPLAYS

UNWINNABLE = 11


@needs_speed
def test_hint(cli, snapshot):
    for moves in ("", "d" * 8):
        game = solitaire.deal("klondike", 42)
        game.apply(moves)
        solitaire.save(game, "g.yaml")
        cli("hint -f g.yaml")
    cli("hint -f g.yaml --json")
    cli("play -f g.yaml --json", stdin="hint\n")
    assert (solitaire.load("g.yaml").hints, solitaire.load("g.yaml").game.move_count) == (3, 8)
    for count in (0, 4, 11, 14):
        solitaire.save(solitaire.load(REPLAYS / "superstition-complete.yaml").game.at(count), "g.yaml")
        cli("hint -f g.yaml")
    assert solitaire.load("g.yaml").hints == 0
    assert cli.transcript == snapshot


@needs_speed
def test_analyze(cli, snapshot):
    os.symlink(REPLAYS, "replays")
    for name in ("klondike-cycle-dead-end", "superstition-lost-to-an-ace"):
        cli(f"analyze replays/{name}.yaml")
        cli(f"analyze replays/{name}.yaml --all")
        cli(f"analyze replays/{name}.yaml --json")
    cli("analyze replays/klondike-cycle-win.yaml")
    cli("analyze replays/klondike-cycle-dead-end.yaml --max-nodes 20", code=3)
    solitaire.save(solitaire.deal("klondike", UNWINNABLE, stock="waste"), "g.yaml")
    cli("analyze g.yaml")
    assert cli.transcript == snapshot


@needs_speed
def test_a_review_ends_with_a_command_that_retries_its_lesson(cli, snapshot):
    shutil.copy(FIXTURES / "coach" / "stock-mistake.yaml", "my game.yaml")
    command = cli("analyze 'my game.yaml' --unicode").out.splitlines()[-1]
    assert cli.transcript == snapshot
    assert command == "solitaire play --from 'my game.yaml' --at 31"
    cli("", *shlex.split(command)[1:], stdin="quit\n")
    assert cli("show --json").json["move_count"] == 31


def test_a_superstition_review_has_remarks_with_real_cards_too():
    game = solitaire.deal("superstition", 1)
    game.apply("4 3 2 1 x234 4 3 2 1")
    seeded, at_table = solitaire.analyze(game), solitaire.analyze(at_the_table(game))
    assert (at_table.par, at_table.remarks()) == (None, seeded.remarks())
    assert "no par" in at_table.text(full=True)
    for remark in seeded.remarks():
        assert (
            remark.better == solitaire.hint(game.at(remark.move - 1)).moves != [game.moves[remark.move - 1]]
        )
    assert ([remark.move for remark in seeded.remarks()], seeded.retry_at) == ([1, 6, 8], 0)


def test_a_review_shows_only_its_json_keys_in_its_repr():
    game = solitaire.deal("superstition", 1)
    game.apply("4")
    assert " _" not in repr(solitaire.analyze(game))
