import json
import shlex
from pathlib import Path

import pytest

import solitaire
from solitaire.games import GAMES
from solitaire.library.game_files import current_file
from solitaire_cli.prompt.words import WORDS
from tests.support.replay_pages import fixed_review
from tests.support.vectors import REPLAYS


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


@pytest.mark.parametrize("game", GAMES)
def test_no_word_is_also_a_move(game):
    for word in WORDS:
        for name in (word.name, *word.aliases):
            with pytest.raises(solitaire.UnreadableError):
                solitaire.deal(game, 1).apply(name)


@pytest.mark.parametrize(("game", "moves"), [("klondike", "47 d d"), ("superstition", "1 2 3")])
def test_retry_of_a_move_saves_what_play_from_does_and_keeps_the_game(cli, game, moves):
    cli(f"play {game} --seed 42 --player Ada", stdin=moves)
    first = current_file()
    kept = Path(first).read_bytes()
    state = json.loads(cli("play --json", stdin="retry 2").out)
    assert state["move_count"] == 1 and "Make move 2 again" in state["message"]
    assert state["file"] == current_file() != first and Path(first).read_bytes() == kept
    cli(f"play --from {shlex.quote(first)} --at 1 --player Ada -f same.yaml")
    assert Path(state["file"]).read_bytes() == Path("same.yaml").read_bytes()


@pytest.mark.parametrize("lines", ["retry", "analyze\nretry"])
def test_retry_alone_goes_to_the_costliest_mistake_and_counts_one_hint(cli, lines):
    result = cli("play superstition --seed 3 -f g.yaml", stdin=f"1 2 3 4 k 1\n{lines}\n")
    earlier, retried = solitaire.load("g.yaml"), solitaire.load(current_file())
    assert retried.game.move_count == solitaire.analyze(earlier.game).retry_at
    assert (earlier.game.move_count, earlier.hints, retried.hints, retried.undos) == (6, 1, 1, 1)
    assert "costliest mistake" in result.out and "g.yaml stays as it is" in result.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("retry 0", "no move 0"),
        ("retry 2", "has 1 move"),
        ("retry x", "a move's number"),
        ("retry", "no mistake"),
    ],
)
def test_retry_says_why_it_cannot(cli, monkeypatch, line, cause):
    monkeypatch.setattr(solitaire, "analyze", fixed_review)
    _, refused, shown = replies(cli, "47", line, "show")
    assert cause in refused["error"]["message"] and shown["move_count"] == 1


def test_retry_starts_no_game_that_is_already_over(cli):
    game = solitaire.load(REPLAYS / "klondike-vegas-dead-end.yaml").game
    game.apply(game.legal_moves()[0])
    solitaire.save(game, "g.yaml")
    assert "was over before" in cli("play -f g.yaml", stdin=f"retry {game.move_count}", code=1).err


def test_a_review_that_counts_as_a_hint_names_the_hidden_cards(cli):
    out = cli("play klondike --seed 918 --stock waste -f g.yaml", stdin="analyze all").out
    assert "Both red kings lie under it" in " ".join(out.split()) and solitaire.load("g.yaml").hints == 1


def test_plain_words_are_moves_for_move_and_for_a_script_but_not_for_a_bot(cli):
    cli("play superstition --seed 5 -f g.yaml", stdin="north\n2 3 4\nx 2 4\n")
    cli("new superstition --seed 5 -f h.yaml")
    cli("move 1 2 3 4 -f h.yaml")
    cli("move x 2 4 -f h.yaml")
    assert solitaire.load("g.yaml").game.moves == solitaire.load("h.yaml").game.moves == [*"1234", "x24"]
    assert replies(cli, "4 to 7")[0]["error"]["kind"] == "unreadable"


def test_help_in_words_has_a_sentence_for_each_thing_to_type(cli):
    lines = cli("play klondike --seed 42 --no-save --words", stdin="help").out.splitlines()
    assert {"d: turn the stock.", "7h8s: 7 of hearts onto 8 of spades.", "undo [N]: take moves back."} < set(
        lines
    )
    assert not any("..." in line for line in lines)
