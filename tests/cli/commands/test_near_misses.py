"""Input that is almost a deal, a file or an option is read as meant, or gets an answer that says why not."""

import json
import sys

import pytest

import solitaire

TABLES = {"klondike": "qd 2s 4c 9s qh 6s 10d", "superstition": "2c 3c 4c 7c 5c"}


@pytest.mark.parametrize("game", TABLES)
def test_opening_cards_may_run_together_as_names_do(cli, game):
    spaced = cli(f"new {game} --json --deal", TABLES[game]).json
    together = cli(f"new {game} --json --deal", TABLES[game].replace(" ", "")).json
    assert together["board"] == spaced["board"]


@pytest.mark.parametrize("game", TABLES)
def test_opening_cards_given_as_a_seed_get_a_note(cli, game):
    assert "was taken as a seed" in cli(f"new {game} --seed", TABLES[game]).err


def test_hashes_in_a_typed_pile_are_face_down_cards(cli):
    position = "## from a screenshot\nstock: rest # all unseen\n4: ## ## ### KD\nfoundations: 9C 9D 9H 9S"
    board = cli("new klondike --json --deal", position).json["board"]
    assert board["piles"][3] == {"down": 3, "up": ["KD"]}


@pytest.mark.parametrize("text", ["ms:5", "https://example.org/klondike?game=5"])
def test_a_form_that_is_not_read_gets_the_list_of_forms(cli, text):
    assert "pysol:N, greenfelt:N" in cli("new klondike --deal", text, code=2).err


def test_a_deal_needs_no_name_of_a_game(cli):
    assert cli("new --json --deal", TABLES["klondike"]).json["game"] == "klondike"


def test_a_replay_is_no_deal(cli):
    cli("new klondike --seed 1 -f g.yaml")
    assert "this is a replay" in cli("new klondike --deal g.yaml", code=1).err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev")
@pytest.mark.parametrize("command", ["new klondike -f", "solve -f g.yaml -o"])
def test_a_game_is_not_saved_over_a_stream(cli, command):
    cli("new klondike --seed 1 -f g.yaml")
    assert "it is a stream" in cli(f"{command} /dev/stdout --force", code=2).err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reads both as g.yaml")
@pytest.mark.parametrize("path", ["g.yaml/", "missing/../g.yaml"])
def test_an_odd_spelling_of_its_path_does_not_erase_a_game(cli, path):
    cli("play klondike --seed 1 -f g.yaml", stdin="d\n")
    cli("new klondike -f", path, code=2)
    assert solitaire.load("g.yaml").game.moves == ["d"]


def test_stats_of_nobody_does_not_call_the_library_empty(cli):
    cli("play klondike", stdin="d\n")
    assert cli("stats --player ''").out == "No played game to count.\n"


def test_the_prompts_new_knows_the_options_of_play(cli):
    lines = cli("play klondike --json", stdin="new --color=never\nnew --help\n").out.splitlines()
    color, usage = (json.loads(line)["error"]["message"] for line in lines)
    assert color == "--color can't be changed at the prompt: give it to 'solitaire play'"
    assert "--daily" in usage


def test_the_prompt_gives_the_notes_of_the_commands(cli):
    assert "you had begun today's deal" in cli("play superstition --daily", stdin="1\nnew --daily\n").err


@pytest.mark.parametrize("game", TABLES)
def test_asking_for_par_at_the_table_is_no_hint(cli, game):
    assert "has no par" in cli(f"play {game} -f g.yaml --deal", TABLES[game], stdin="par\n").out
    assert solitaire.load("g.yaml").hints == 0


def test_a_script_gets_the_daily_result_at_the_end_and_on_resuming(cli):
    cli("new superstition --daily")
    moves = " ".join(cli("solve --json").json["moves"])
    for script in (moves, ""):
        assert cli("play --daily", stdin=script).out.count("Daily 2026-01-02: Superstition") == 1
