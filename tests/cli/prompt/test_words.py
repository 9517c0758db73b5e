import json

import pytest

import solitaire
from solitaire import catalog
from solitaire_cli.prompt.words import WORDS


def replies(cli, *lines, options="--seed 42 --no-save"):
    out = cli(f"play klondike {options} --json", stdin="\n".join(lines)).out
    return [json.loads(line) for line in out.splitlines()]


def test_options_comments_and_aliases_are_not_seeds(cli):
    with_option, with_comment, alias = replies(cli, "new klondike --draw 1", "new 7 # again", "new solitaire")
    assert with_option["rules"]["draw"] == 1 and "draw" not in with_option["seed"]
    assert (with_comment["seed"], with_comment["rules"]["draw"]) == ("7", 1)
    assert alias["game"] == "klondike" and alias["seed"] != "solitaire"


def test_a_mistyped_option_keeps_the_game(cli):
    _, refused, shown = replies(cli, "47", "new --drwa 1", "show")
    assert refused["error"]["kind"] == "usage"
    assert (shown["seed"], shown["move_count"]) == ("42", 1)


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        (["47 d d", "undo", "undo 2", "redo 3"], 3),
        (["47 d d", "undo 3", "47", "redo"], 2),
        (["47 d d", "undo 3", "d", "redo"], "illegal"),
        (["47 d", "undo", "redo 2"], "illegal"),
        (["d", "undo", "new 42", "redo"], "illegal"),
        (["d", "undo", "redo x"], "unreadable"),
        (["47", ""], 1),
        (["replay"], "usage"),
        (["hint", "d", "why"], "usage"),
        (["games 1"], "usage"),
    ],
)
def test_redo_and_what_a_pipe_refuses(cli, lines, outcome):
    last = replies(cli, *lines, "quit")[-2]
    assert (last["error"]["kind"] if "error" in last else last["move_count"]) == outcome


def test_analyze_counts_as_a_hint_only_while_the_game_is_in_play(cli):
    cli("play superstition --seed 10 -f g.yaml", stdin="analyze\npar\n")
    assert solitaire.load("g.yaml").hints == 2
    game = solitaire.deal("superstition", 10)
    cli("play -f g.yaml", stdin=f"{' '.join(solitaire.solve(game).moves)}\nanalyze\npar\n")
    assert solitaire.load("g.yaml").hints == 2


def test_games_goes_back_to_an_earlier_game(cli):
    answers = replies(cli, "47", "new 7", "games", "games 2", "d", options="--seed 42")
    assert "games 2" in answers[2]["message"]
    assert (answers[4]["seed"], answers[4]["move_count"]) == ("42", 2)


@pytest.mark.parametrize("game", catalog.names())
def test_no_word_is_also_a_move(game):
    for word in WORDS:
        for name in (word.name, *word.aliases):
            with pytest.raises(solitaire.UnreadableError):
                solitaire.deal(game, 1).apply(name)
