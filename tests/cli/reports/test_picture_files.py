"""`replay --svg` and `replay --html`, and the limits of a page."""

import re
import shutil
from pathlib import Path

import pytest

import solitaire
from solitaire import Remark, pictures
from tests.support.endgames import needs_speed
from tests.support.real_cards import at_the_table
from tests.support.replay_pages import fixed_review
from tests.support.vectors import FIXTURES, REPLAYS, ROOT


@pytest.fixture
def replay():
    shutil.copy(REPLAYS / "superstition-complete.yaml", "game.yaml")
    return solitaire.load("game.yaml")


def read(name):
    return Path(name).read_text(encoding="utf-8")


def test_the_command_writes_what_the_library_draws(cli, replay):
    assert cli("replay game.yaml --svg a.svg --html a.html").err == "Wrote a.svg and a.html.\n"
    assert (read("a.svg"), read("a.html")) == (pictures.svg(replay.game), pictures.html(replay))
    state = cli("replay game.yaml --svg a.svg --at 3 --open --json").json
    assert (state["move_count"], state["svg"]) == (3, "a.svg")
    assert read("a.svg") == pictures.svg(replay.game.at(3), show_hidden=True)
    assert cli("replay game.yaml --svg -").out == pictures.svg(replay.game)
    cli("replay game.yaml --html a.html --review")
    assert (
        read("a.html")
        == pictures.html(replay, review=solitaire.analyze(replay.game))
        != pictures.html(replay)
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--html game.yaml", "would erase it"),
        ("--svg other.txt", "looks like a replay"),
        ("--svg a.svg --html nowhere/a.html", "folder does not exist"),
        ("--svg a --html ./a", "the same place"),
        ("--svg a.svg --html a.html --at 15", "there is no move 15"),
        ("--svg a.svg --review", "add --html"),
        ("--svg other.txt --force", "looks like a replay"),
    ],
)
def test_a_refusal_changes_no_file(cli, replay, flags, cause):
    shutil.copy("game.yaml", "other.txt")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert cause in cli(f"replay game.yaml {flags}", code=2).err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("flag", ["--svg", "--html"])
@pytest.mark.parametrize(
    "content",
    [
        b"# Read me\n",
        b"<!doctype html>\n<title>Our club</title>\n",
        b'<svg xmlns="http://www.w3.org/2000/svg"><title>Our logo</title></svg>\n',
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        (ROOT / "docs/images/superstition.svg").read_bytes() + b"Words under a picture.\n",
    ],
    ids=["text", "own-page", "own-drawing", "binary", "text-with-a-picture"],
)
def test_any_other_file_is_replaced_only_by_force(cli, replay, flag, content):
    Path("mine").write_bytes(content)
    refusal = cli(f"replay game.yaml {flag} mine", code=2).err
    assert "mine: this file is not a picture or a page" in refusal and "add --force" in refusal
    assert Path("mine").read_bytes() == content
    cli(f"replay game.yaml {flag} mine --force")
    assert read("mine") in (pictures.svg(replay.game), pictures.html(replay))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_picture_a_page_or_an_empty_file_is_replaced(cli, replay, encoding):
    for earlier in (pictures.svg(replay.game, at=0), pictures.html(replay), ""):
        Path("board").write_text(earlier, encoding=encoding, newline="\r\n")
        cli("replay game.yaml --svg board")
        assert read("board") == pictures.svg(replay.game)


@pytest.mark.parametrize("name", ["misspelt-result.yaml", "unknown-game.yaml"])
def test_a_replay_that_cannot_be_dealt_gets_no_page(cli, name):
    cli("replay --html a.html", FIXTURES / "broken" / name, code=1)
    assert not Path("a.html").exists()


def test_a_very_long_game_is_refused_before_any_review(cli, monkeypatch):
    monkeypatch.setattr("solitaire.pictures.page.analyze", None)
    Path("long.yaml").write_text(f"game: klondike\nseed: 1\nmoves: {'d' * 100_000}\n")
    assert "at most 5,000 moves" in cli("replay long.yaml --html a.html --review", code=2).err


def test_a_usual_page_is_small():
    longest = max(
        (solitaire.load(path).game for path in REPLAYS.glob("*.yaml")), key=lambda game: game.move_count
    )
    assert longest.move_count > 150
    assert len(pictures.html(longest).encode()) < 300_000


@pytest.mark.parametrize("remark", [Remark(15, "unlucky", "", []), Remark(1, "mistake", "", ["k"])])
def test_the_review_of_another_game_is_refused(replay, remark):
    with pytest.raises(solitaire.UsageError, match="another game"):
        pictures.html(replay, review=fixed_review(replay.game, [remark]))


@needs_speed
def test_the_examples_in_the_docs_run(cli):
    page = ROOT / "docs/pictures.md"
    shutil.copytree(REPLAYS, "replays")
    lines = re.findall("^solitaire (.*)", page.read_text("utf-8"), re.MULTILINE)
    assert lines
    for line in lines:
        cli(line)


def test_a_better_move_that_would_show_an_unknown_card_is_named_but_not_played(replay):
    page = pictures.html(
        at_the_table(replay.game), review=fixed_review(replay.game, [Remark(1, "mistake", "", ["2"])])
    )
    assert 'Better: <b>5♣</b> beats <b class="red">2♦</b>' in page
    assert "data-frames" not in page


def test_open_shows_a_table_game_in_hindsight(cli):
    game = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
    solitaire.save(at_the_table(game), "table.yaml")
    assert cli("replay table.yaml --at 0 --open --json").json["board"] == game.at(0).view(show_hidden=True)


def test_open_keeps_the_names_that_moves_gave_at_the_table(cli):
    game = at_the_table(solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game.at(5))
    solitaire.save(game, "table.yaml")
    assert "=" in game.moves[0]
    assert f"Move 1 of 5: {game.moves[0]}\n" in cli("replay table.yaml --open").out
    assert [step["move"] for step in cli("replay table.yaml --open --json").json["steps"]] == [
        None,
        *game.moves,
    ]


def test_a_review_with_other_chances_is_refused(replay):
    with pytest.raises(solitaire.UsageError, match="another game: it has 1 move, not 14"):
        pictures.html(replay, review=fixed_review(replay.game, [], [0.5, 0.5]))


def test_a_review_with_another_score_is_refused(replay):
    with pytest.raises(solitaire.UsageError, match="another game: its score is 0"):
        pictures.html(replay, review=solitaire.analyze(replay.game.at(0)))


@pytest.mark.parametrize("flags", ["--open", "--open --at 2"])
def test_open_explains_the_cards_that_it_cannot_show(cli, replay, flags):
    solitaire.save(at_the_table(replay.game), "table.yaml")
    assert "XX is a card that is not known." in cli(f"replay table.yaml {flags}").out
    assert "XX" not in cli(f"replay game.yaml {flags}").out
