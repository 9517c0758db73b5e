"""`--words`: a player who only hears the output knows the whole board."""

import re

import pexpect
import pytest

import solitaire
from solitaire.core.words import spoken
from tests.support.endgames import needs_speed
from tests.support.vectors import FIXTURES, REPLAYS

ART = re.compile(r"[][#|>]|  |\b(10|[2-9ATJQK])[CDHS♣♦♥♠]\b|XX|\x1b")


def cards_in(sentence):
    found = re.findall(r"(\w+) of (clubs|diamonds|hearts|spades)", sentence)
    return [(rank.replace("10", "T")[0] + suit[0]).upper() for rank, suit in found]


class KlondikeListener:
    """Keeps the board in its head, from the sentences alone."""

    def __init__(self):
        self.board = {"piles": [None] * 7, "foundations": dict.fromkeys("CDHS", 0)}

    def hear(self, line):
        cards = cards_in(line)
        if pile := re.match(r"Pile (\d)(: (\d) face down)?", line):
            at = int(pile[1]) - 1
            known = self.board["piles"][at]
            if " gains " in line:
                known["up"] += cards
            elif " now ends with " in line:
                del known["up"][known["up"].index(cards[0]) + 1 :]
            else:
                self.board["piles"][at] = {"down": int(pile[3] or 0), "up": cards}
        elif " foundation: " in line:
            self.board["foundations"][line[0]] = "A23456789TJQK".index(cards[0][0]) + 1 if cards else 0
        elif line.startswith("Turned:"):
            self.board["turned"] = cards
        elif stock := re.match(r"Stock: (\d*)", line):
            self.board["stock"] = int(stock[1] or 0)


class SuperstitionListener:
    def __init__(self):
        self.board = {"places": [None] * 4}

    def hear(self, line):
        cards = cards_in(line)
        if place := re.match(r"Place (\d)", line):
            points = re.search(r"(\d) point|lower", line)
            self.board["places"][int(place[1]) - 1] = {
                "ace": "A" + "CDHS"[int(place[1]) - 1],
                "turns": ("once" in line) + 2 * ("twice" in line),
                "component": cards[-1],
                "fate": cards[0] if len(cards) == 2 else None,
                "points": points and int(points[1] or 0),
            }
            self.board["fate"] = None
        elif line.startswith("Fate to place"):
            self.board["fate"] = cards[0]
        elif line.startswith("Kept:"):
            self.board["kept"] = cards


@pytest.mark.parametrize(
    "name",
    [
        "klondike-cycle-win",
        "klondike-best-score",
        "klondike-vegas-dead-end",
        "klondike-at-the-table",
        "superstition-complete",
        "superstition-lost-to-an-ace",
        "superstition-at-the-table",
    ],
)
def test_a_listener_follows_a_whole_game(cli, name):
    path = REPLAYS / f"{name}.yaml"
    game = solitaire.load(path).game
    listener = KlondikeListener() if game.name == "klondike" else SuperstitionListener()
    text = cli("replay --words", path).out
    assert not ART.search(text) and text.endswith(f"{game.ending()}\n")
    for count, part in enumerate(text.split("\n\n")):
        for line in part.splitlines():
            listener.hear(line)
        assert listener.board.items() <= game.at(count).view().items(), part
    assert count == game.move_count


def test_a_klondike_game(cli, snapshot):
    cli("config words=on color=always unicode=on")
    cli.transcript = ""
    for line in ("new klondike --seed 42 --passes 3", "move 47", "move d", "undo"):
        cli(line)
    cli("move 35", code=1)
    cli("play", stdin="d\nseen\nundo\nshow\n")
    assert cli.transcript == snapshot


def test_a_superstition_game(cli, snapshot):
    cli("play superstition --seed 2 -f g.yaml --words", stdin="1\n2 3\nhint\n4\nk\n")
    assert cli.transcript == snapshot


@pytest.mark.parametrize(
    "line",
    [
        "new klondike --deal 'qd 2s 4c 9s qh 6s 10d'",
        "restart",
        "show --open -f table.yaml",
        "games --resume 1",
        "replay --at 1",
        f"replay --open '{REPLAYS}/klondike-from-a-position.yaml'",
        "hint --deal '2c 3c 4c 7c 5c'",
        pytest.param(f"analyze --all '{FIXTURES}/coach/unlucky-king.yaml'", marks=needs_speed),
        "puzzle superstition --seed 1",
    ],
)
def test_the_setting_holds_wherever_cards_are_shown(cli, line):
    cli("new klondike --deal 'qd 2s 4c 9s qh 6s 10d' -f table.yaml")
    cli("play klondike --seed 42", stdin="d\n")
    cli("config words=on")
    text = cli(line).out
    assert cards_in(text) and not ART.search(text)


def test_the_prompt_tells_what_changed_and_the_whole_board_when_asked():
    def piles_after(line):
        child.sendline(line)
        child.expect("> $")
        assert not ART.search(child.before), child.before
        return re.findall(r"Pile (\d)", child.before)

    child = pexpect.spawn("solitaire play klondike --seed 42 --words", encoding="utf-8")
    child.expect("Type show for the whole board(?s:.*)> $")
    assert piles_after("47") == piles_after("undo") == ["4", "7"]
    assert piles_after("35") == [] and "4 of clubs can't go on queen of hearts" in child.before
    assert len(piles_after("show")) == 7
    piles_after("47 d d")
    assert len(piles_after("replay")) == 7
    assert piles_after("") == ["4", "7"]
    assert piles_after("nonsense") == [] and "is not a move's number" in child.before
    assert len(piles_after("q")) == 7
    child.close()


def test_flags_and_json_win_over_the_setting(cli):
    drawn, state = cli("new klondike --seed 42").out, cli("show --json").out
    steps, picture = cli("replay --json").out, cli("replay --svg -").out
    cli("config words=on")
    assert (cli("show --no-words").out, cli("show --json").out) == (drawn, state)
    assert (cli("replay --json").out, cli("replay --svg -").out) == (steps, picture)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("10D onto JC, or Q♠.", "10 of diamonds onto jack of clubs, or queen of spades."),
        ("keep 3H+6H", "keep 3 of hearts with 6 of hearts"),
        ("4D(2) 6D XX", "4 of diamonds (2), 6 of diamonds, unknown card"),
        ("(type ddddd dd w3)", "(type d (7 times) w3)"),
        ("   ~1.50  or <1 %", "about 1.50, or under 1 %"),
    ],
)
def test_messages_are_spoken(written, said):
    assert spoken(written) == said


@pytest.mark.parametrize(
    "text",
    [
        "Saved as games/4C-7D.yaml and AS.yaml",
        "Klondike, seed 7D.",
        "type d=ACKS7C or 47=QS, or a card like AS",
        "'JS  and AD' is no move",
        "rank  player\n----  ------\n   1  JS",
    ],
)
def test_names_paths_and_what_to_type_stay_as_they_are(text):
    assert spoken(text) == text


def test_the_rules_give_each_way_to_type_a_sentence_of_its_own(cli):
    heard = cli("play klondike --words --no-save --seed 1", stdin="rules\n").out.splitlines()
    assert {"35: pile 3 to pile 5.", "d: turn the stock."} <= set(heard)
