"""Every way to learn of unseen cards counts as help, and nothing else does."""

import os
import shlex
import shutil
import sys
from functools import cache
from pathlib import Path

import pytest

import solitaire
from solitaire.library.game_files import current_file
from solitaire_cli.main import COMMANDS
from solitaire_cli.prompt.words import WORDS
from tests.support.emulator import CTRL_D, Emulator

DAILY = "daily-2026-01-02"
RESIGNS = shlex.join([sys.executable, "-c", "input(); print('resign')"])

# Each line is run while the library's game on seed 1 stands after its first move. `copy.yaml` is a copy of
# that game, `won.yaml` is another player's win on its cards, and `other.yaml` has other cards.
COMMANDS_THAT_HELP = [
    "analyze --max-nodes 1",
    "analyze copy.yaml --max-nodes 1 --json",
    f"arena klondike --seeds-from seeds.txt --bot {shlex.quote(RESIGNS)}",
    "deal",
    "deal --as position --open",
    "deal --as position -f won.yaml",
    "hint",
    "hint -f copy.yaml",
    "hint --deal position.txt",
    "legal -f won.yaml",
    "move d -f copy.yaml",
    "new --from copy.yaml",
    "new --from won.yaml --at 30 -f retry.yaml",
    "play -f won.yaml",
    "replay --open",
    "replay --at 0 --open --json",
    "replay --html page.html",
    "replay --svg board.svg --open",
    "replay won.yaml --at 30",
    "restart",
    "scores --par",
    "scores won.yaml --site site",
    "show --open",
    "show -f won.yaml",
    "solve",
    "solve -f copy.yaml --json",
    "solve --deal deck.txt --draw 1",
    "survey klondike --seeds 1..1 --save solved",
    "undo",
]
COMMANDS_THAT_DO_NOT = [
    "config",
    "deal --as position",
    "games",
    "legal",
    "move d -f other.yaml",
    "new klondike --seed 1 --winnable",
    "play",
    "puzzle superstition --seed 1 --json",
    "replay",
    "replay copy.yaml --svg board.svg",
    "replay won.yaml --at 0",
    "rules klondike",
    "scores",
    "show",
    "show -f copy.yaml",
    "solve -f other.yaml",
    "stats --review",
    "survey klondike --seeds 1..1",
    "verify won.yaml",
]
# The first takes only real cards, which have no hidden order, and the second shows no card.
COMMANDS_WITHOUT_A_DEAL = ["correct", "entry"]
WORDS_THAT_HELP = [
    "hint",
    "hint\nwhy",
    "undo",
    "undo\nredo",
    "restart",
    "analyze",
    "par",
    "retry 1",
    "new 1\nd",
]
WORDS_THAT_DO_NOT = [
    "tutor off",
    "legal",
    "seen",
    "new 2",
    "stats",
    "scores",
    "games",
    "show",
    "rules",
    "help",
    "quit",
]
# A script can't use these. The first has its own test, and the others show no unseen card.
WORDS_FOR_A_PERSON = ["replay", "puzzle", "correct"]


@cache
def winning_line():
    return solitaire.solve(solitaire.deal("klondike", 1)).moves


@pytest.fixture
def own(cli):
    """The file of the library's game."""
    cli("new klondike --seed 1")
    cli("move", winning_line()[0])
    shutil.copy(current_file(), "copy.yaml")
    won = solitaire.deal("klondike", 1)
    won.apply(winning_line())
    solitaire.save(solitaire.Replay(won), "won.yaml")
    cli("new klondike --seed 2 -f other.yaml")
    Path("deck.txt").write_text(" ".join(won.deck))
    Path("seeds.txt").write_text("1\n")
    Path("position.txt").write_text(cli("deal --as position").out)
    return current_file()


def wins_with_help(cli, path):
    cli("move -f", path, *winning_line()[solitaire.load(path).game.move_count :])
    groups = solitaire.stats().groups
    won, assisted = sum(group.won for group in groups), sum(group.assisted_wins for group in groups)
    assert won + assisted == 1
    return bool(assisted)


def test_every_command_and_word_is_classified():
    lines = COMMANDS_THAT_HELP + COMMANDS_THAT_DO_NOT + COMMANDS_WITHOUT_A_DEAL
    assert {line.split()[0] for line in lines} == set(COMMANDS)
    scripts = "\n".join(WORDS_THAT_HELP + WORDS_THAT_DO_NOT + WORDS_FOR_A_PERSON)
    assert {line.split()[0] for line in scripts.splitlines()} - {"d"} == {word.name for word in WORDS}


@pytest.mark.parametrize("line", COMMANDS_THAT_HELP + COMMANDS_THAT_DO_NOT)
def test_a_command_helps_or_does_not(cli, own, line):
    before = Path(own).read_bytes()
    cli(line, code=3 if "--max-nodes" in line else 0)
    assert Path(own).read_bytes() == before or line in ("hint", "undo")
    assert wins_with_help(cli, own) == (line in COMMANDS_THAT_HELP)


@pytest.mark.parametrize("script", WORDS_THAT_HELP + WORDS_THAT_DO_NOT)
def test_a_word_helps_or_does_not(cli, own, script):
    cli("play", stdin=script)
    assert wins_with_help(cli, own) == (script in WORDS_THAT_HELP)


@pytest.mark.parametrize("arguments", [["play"], ["replay", "--step"]])
def test_the_steppers_key_for_hidden_cards_helps(cli, own, arguments):
    terminal = Emulator(*arguments)
    if arguments == ["play"]:
        terminal.wait_for("quit")
        terminal.child.send("replay\r")
    terminal.wait_for("h: hidden")
    terminal.press("h", "counts as played with help")
    terminal.finish("q" + CTRL_D)
    assert wins_with_help(cli, own)


def test_an_unsaved_try_helps_though_another_game_is_current(cli, own):
    cli("new superstition")
    cli("play klondike --seed 1 --no-save", stdin="d")
    assert wins_with_help(cli, own)


def test_all_that_speaks_of_a_library_file_knows_of_its_help(cli, own):
    assert "counts as played with help" in cli("scores --par").err
    assert "counts as played with help" in cli("solve").err
    assert wins_with_help(cli, own)
    os.rename(own, "library/games/renamed.yaml")
    assert solitaire.stats("library/games/renamed.yaml").groups[0].assisted_wins == 1
    assert solitaire.scores().tables[0].rows[0].assisted
    assert "had help" in cli("verify library/games --require unassisted", code=1).out
    cli("verify won.yaml --require unassisted")


@pytest.mark.parametrize("review", [("analyze", ""), ("play", "analyze\nretry 1\nd")])
def test_a_game_that_was_given_up_and_reviewed_stays_in_the_skill_figures(cli, own, review):
    cli(review[0], stdin=review[1])
    assert solitaire.stats().groups[0].skill.reviewed == 1


def test_a_win_stays_clear_whatever_follows_it(cli, own):
    assert not wins_with_help(cli, own)
    cli("show --open")
    cli("restart")
    cli("solve")
    cli("move", *winning_line())
    assert [game.result for game in solitaire.stats().groups[0].recent] == ["won", "assisted"]


@pytest.mark.parametrize("earlier", ["--seed 1 --draw 1", "--deal deck.txt --stock cycle"])
def test_an_earlier_try_at_the_cards_helps_under_any_rules(cli, earlier):
    Path("deck.txt").write_text(" ".join(solitaire.deal("klondike", 1).deck))
    cli(f"play klondike {earlier}", stdin="d")
    cli("new klondike --seed 1")
    assert wins_with_help(cli, current_file())


@pytest.mark.parametrize("first", [1, 2])
def test_of_two_games_on_one_deal_the_first_to_be_played_is_clear(cli, first):
    cli("new klondike --seed 1")
    cli("new klondike --seed 1")
    cli(f"games --resume {first}")
    cli("move", *winning_line())
    cli(f"games --resume {3 - first}")
    cli("move d")
    assert solitaire.stats().groups[0].won == 1
    assert [report.ok for report in solitaire.verify(current_file(), require=["unassisted"])] == [False]


def test_undoing_to_the_start_saves_no_streak(cli, own):
    assert not wins_with_help(cli, own)
    cli("play klondike --seed 2", stdin="d\nundo\nnew 3\nd")
    (group,) = solitaire.stats().groups
    assert (group.played, group.streak) == (3, 0)


def test_a_look_at_a_file_elsewhere_leaves_no_library(cli):
    cli("new klondike --seed 1 -f g.yaml")
    cli("solve -f g.yaml")
    assert not os.path.exists("library")


def test_the_daily_result_says_only_what_is_known(cli):
    new = f"new superstition --seed {DAILY}"
    cli(f"{new} -f g.yaml")
    line = solitaire.solve(solitaire.load("g.yaml").game).moves
    assert "with no hints or undos." in cli("move -f g.yaml", *line).out
    cli(new)
    assert "with no help." in cli("move", *line).out
    cli("solve -f g.yaml")
    assert "with no help." in cli("show").out


def test_the_daily_deal_is_marked_before_it_is_begun(cli):
    cli(f"new superstition --seed {DAILY} -f g.yaml")
    line = cli("solve -f g.yaml --json").json["moves"]
    cli(f"new superstition --seed {DAILY}")
    assert "with a look at unseen cards." in cli("move", *line).out


def test_marks_of_this_release_keep_their_meaning(cli, own):
    Path("library/marks").write_bytes(b"\xff damaged\n\n4d74a944bde6948a look 37ef117e9d7acd68\n")
    assert solitaire.stats().groups[0].skill.missing == 1
    assert wins_with_help(cli, own)


@pytest.mark.parametrize("look", ["solve -f g.yaml", "replay g.yaml"])
def test_any_days_daily_deal_is_marked_before_it_is_begun(cli, look):
    game = solitaire.deal("superstition", "daily-2025-12-31")
    game.apply(solitaire.solve(game).moves)
    solitaire.save(solitaire.Replay(game), "g.yaml")
    cli("new klondike")
    cli(look)
    cli(f"new superstition --seed {game.seed}")
    assert "with a look at unseen cards." in cli("move", *game.moves).out


def test_a_move_in_a_copy_helps_though_another_game_is_current(cli, own):
    cli("new superstition")
    cli("move d -f copy.yaml")
    assert wins_with_help(cli, own)


def test_a_second_try_helps_though_it_was_restarted_before_its_first_move(cli, own):
    cli("play klondike --seed 1", stdin="restart\nd")
    assert wins_with_help(cli, own)
