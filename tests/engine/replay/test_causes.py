"""Why a replay fails: its cause, its score's parts and its legal part."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import solitaire
from solitaire.games.klondike.rules import DEALT_TO
from tests.support.vectors import FIXTURES, played, rows

FROM_AN_APP = FIXTURES / "from-an-app"
GAMES = [{key: row[key] for key in row if key != "legal"} for row in rows("games.jsonl")]
KLONDIKE = [game for game in GAMES if game["game"] == "klondike"]


def example(name):
    return json.loads((FROM_AN_APP / f"{name}.json").read_text())


def report_on(replay):
    Path("g.json").write_text(json.dumps(replay))
    (report,) = solitaire.verify("g.json")
    return report


def test_the_slips_of_an_app(snapshot):
    reports = solitaire.verify(FROM_AN_APP)
    assert {Path(it.file).stem: it.error and (it.error.kind, it.error.cause) for it in reports} == {
        "cards-named": None,
        "dealt-by-pile": ("illegal", "deck-order"),
        "given-up": ("claim", "status"),
        "illegal-move": ("illegal", None),
        "no-stock-rule": ("illegal", "rules"),
        "no-turn-over": ("illegal", "turn-over"),
        "right": None,
        "wrong-score": ("claim", None),
    }
    assert "\n".join(report.error.message for report in reports if report.error) == snapshot


@pytest.mark.parametrize(
    "slip",
    [
        lambda rules: {},
        lambda rules: {"draw": rules["draw"]},
        lambda rules: rules | {"draw": rules["draw"] % 3 + 1},
        lambda rules: rules | {"passes": "unlimited"},
        lambda rules: rules | {"stock": "waste", "passes": 1},
        lambda rules: rules | {"scoring": "vegas" if rules["scoring"] == "standard" else "standard"},
    ],
    ids=["none", "only draw", "draw", "no limit", "one pass", "scoring"],
)
def test_wrong_rules_are_found_and_the_line_that_is_given_mends_the_file(slip):
    errors = [(game, report_on(game | {"rules": slip(game["rules"])}).error) for game in KLONDIKE[::5]]
    failed = [(game, error) for game, error in errors if error]
    assert failed
    for game, error in failed:
        line = re.search(r'write "rules": (\{.*?\})', error.message)
        assert error.cause and line, error
        assert report_on(game | {"rules": json.loads(line[1])}).ok


def test_the_line_is_in_the_files_language_and_fits_its_position():
    text = (FIXTURES / "format-2/klondike-table-win.yaml").read_text()
    rules = re.search("rules: .*", text)[0]
    Path("g.yaml").write_text(text.replace(rules, rules.replace("standard", "vegas")))
    assert solitaire.verify("g.yaml")[0].error.message.endswith(f"write {rules}")


@pytest.mark.parametrize("counts_turn_overs", [False, True])
def test_missing_turn_overs_are_found_however_the_moves_are_counted(counts_turn_overs):
    replay = example("no-turn-over")
    replay["result"]["moves"] = len((example("right") if counts_turn_overs else replay)["moves"])
    assert report_on(replay).error.cause == "turn-over"


def test_a_last_turn_over_that_only_the_score_shows():
    game = solitaire.deal("klondike", 42, stock="waste", draw=1)
    game.apply(f"{'d' * 49} 47 d")
    replay = {"game": "klondike", "seed": 42, "rules": game.rules, "result": {"score": game.score}}
    assert report_on(replay | {"moves": f"{'d' * 48} 47"}).error.cause == "turn-over"


def by_pile(deck):
    return [deck[place] for pile in DEALT_TO for place in pile] + deck[28:]


@pytest.mark.parametrize(
    ("listed", "words"),
    [
        (by_pile, "deck were read pile by pile:"),
        (lambda deck: deck[::-1], "deck were read from the other end"),
        (lambda deck: deck[:28] + deck[:27:-1], "if its stock were read from the other end"),
        (lambda deck: by_pile(deck)[:28] + deck[:27:-1], "pile by pile, and its stock from the other end"),
        (lambda deck: by_pile(deck)[::-1], "pile by pile, from the other end"),
    ],
)
def test_a_deck_in_another_order(listed, words):
    replay = example("cards-named")
    error = report_on(replay | {"deck": listed(replay["deck"])}).error
    assert error.cause == "deck-order" and words in error.message


@pytest.mark.parametrize("name", ["klondike", "superstition"])
def test_lost_and_playing_taken_for_each_other(name):
    lost = next(game for game in GAMES if game["game"] == name and game["result"]["status"] == "lost")
    assert report_on(lost | {"result": {"status": "playing"}}).error.cause == "status"
    assert report_on(lost | {"moves": "", "result": {"status": "lost"}}).error.cause == "status"
    assert report_on(lost | {"result": {"status": "won"}}).error.cause is None


@pytest.mark.parametrize("name", ["dealt-by-pile", "given-up", "no-stock-rule", "no-turn-over"])
def test_no_cause_is_given_unless_the_whole_file_then_holds(name):
    replay = example(name)
    for key, wrong in (("score", 1), ("moves", 3)):
        error = report_on(replay | {"result": replay["result"] | {key: wrong}}).error
        assert "cause" not in error.to_dict() and "would hold" not in error.message
    assert report_on(replay | {"moves": [*replay["moves"], "77"]}).error.cause is None


def events_of(game):
    """Counted move by move, from the boards."""
    counts, points = Counter(), Counter()

    def add(event, worth):
        counts[event] += 1
        points[event] += worth

    current = game.at(0)
    if current.score:
        add("starting score", current.score)
    for move in game.moves:
        before, score = current.view(), current.score
        current.apply(move)
        after = current.view()
        if game.name == "superstition":
            for place in after["places"]:
                if place["points"] is not None:
                    add(
                        {3: "equal Fate", 1: "higher Fate", 0: "lower Fate"}[place["points"]], place["points"]
                    )
            continue
        gain = current.score - score
        if sum(pile["down"] for pile in after["piles"]) < sum(pile["down"] for pile in before["piles"]):
            worth = 5 if game.rules["scoring"] == "standard" else 0
            add("face-down card turned up", worth)
            gain -= worth
        if after["pass"] > before["pass"]:
            add("waste turned over", gain)
        elif move.endswith("f"):
            add("card to a foundation", gain)
        elif move[0] in "wf":
            add("turned card to a pile" if move[0] == "w" else "foundation card to a pile", gain)
    return {event: (counts[event], points[event]) for event in counts}


def test_a_wrong_score_comes_with_its_parts():
    for row in GAMES[::7]:
        parts = report_on(row | {"result": {"score": 9999}}).error.to_dict()["score_parts"]
        assert {part["event"]: (part["count"], part["points"]) for part in parts} == events_of(played(row))
        assert sum(part["points"] for part in parts) == row["result"]["score"]
    assert report_on(example("given-up")).error.score_parts is None


@pytest.mark.parametrize(
    ("moves", "claim", "legal"),
    [("47 d 33 d", {}, 2), ("47 d 38 d", {}, 2), ("47 33 d 38", {}, 1), ("47 d d", {"score": 1}, 3)],
)
def test_a_failed_report_has_its_legal_part(moves, claim, legal):
    report = report_on({"game": "klondike", "seed": 42, "moves": moves, "result": claim})
    assert not report.ok and report.legal_part.moves == moves.split()[:legal]
    assert report_on({"game": "klondike"}).legal_part is None


def test_load_refuses_a_failed_replay_with_its_cause():
    with pytest.raises(solitaire.IllegalMoveError) as illegal:
        solitaire.load(FROM_AN_APP / "no-stock-rule.json")
    assert illegal.value.cause == "rules" and "delete the moves" not in illegal.value.message
    with pytest.raises(solitaire.ClaimError) as claim:
        solitaire.load(FROM_AN_APP / "wrong-score.json")
    assert claim.value.score_parts and claim.value.line == 1
