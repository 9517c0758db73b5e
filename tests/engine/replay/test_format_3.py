"""Tables of points, `windows` and adjustments."""

import copy
import json
import pickle
from pathlib import Path

import pytest
import yaml

import solitaire
from solitaire.coaching import play_by_hints
from solitaire.core.game import steps
from solitaire.library import SavedGame
from solitaire.replay.files import correct_claim, rules_in_file
from tests.support.vectors import FIXTURES, rows

ROWS = rows("score-tables.jsonl")
TABLE = {"turn_up": 7, "pile_to_foundation": 3, "floor": 0}
GAME = {"game": "klondike", "seed": "42", "moves": "47 d d d"}
CLOCK = [{"after": 0, "points": 100}, {"after": 2, "points": -2, "for": "clock"}, {"after": 4, "points": 30}]


def written(data, name="g.json"):
    Path(name).write_text(data if isinstance(data, str) else json.dumps(data), newline="")
    return name


def report_on(data):
    (report,) = solitaire.verify(written(data))
    return report


@pytest.mark.parametrize(
    ("name", "count"), [("vectors/score-tables.jsonl", 120), ("vectors/an-apps-own-scores.jsonl", 10)]
)
def test_other_programs_scores_hold(name, count):
    assert [report.error for report in solitaire.verify(FIXTURES / name)] == [None] * count


@pytest.mark.parametrize("file", sorted((FIXTURES / "format-3").iterdir()), ids=lambda file: file.name)
def test_stored_files_keep_their_scores(file):
    (report,) = solitaire.verify(file)
    assert report.ok and report.claims_score


def test_the_parts_of_a_wrong_score_add_up():
    reports = solitaire.verify(written([row | {"result": {"score": 10**9}} for row in ROWS]))
    sums = [sum(part["points"] for part in report.error.score_parts) for report in reports]
    assert sums == [row["result"]["score"] for row in ROWS]
    events = {part["event"] for report in reports for part in report.error.score_parts}
    assert {"adjustment", "lifted to the floor", "game won", "pile card to a foundation"} <= events


def test_every_way_to_an_earlier_move_gives_one_score():
    for row in [row for row in ROWS if "adjustments" in row][::6]:
        game = solitaire.load(written(row)).game
        moves = row["moves"].split()
        shorter = [
            {**row, "moves": moves[:count], "result": None}
            | {"adjustments": [one for one in row["adjustments"] if one["after"] <= count]}
            for count in range(min(len(moves), 140) + 1)
        ]
        scores = [report.score for report in solitaire.verify(written(shorter))]
        assert [current.score for _, current in steps(game)][: len(scores)] == scores
        assert [game.at(count).score for count in range(len(scores))] == scores
        assert pickle.loads(pickle.dumps(game)).score == game.score == row["result"]["score"]


def test_a_report_tells_what_was_taken_on_trust():
    report = report_on(GAME | {"adjustments": CLOCK[::-1]})
    assert (report.score, report.card_score, report.unchecked) == (133, 5, 130)
    assert report.legal_part.score == 133 and report_on(GAME).to_dict()["unchecked"] == 0


def test_the_floor_holds_after_the_deal_and_after_each_adjustment():
    rules = {"scoring": {"start": -9, "floor": -3}}
    lose, gain = {"after": 1, "points": -50}, {"after": 1, "points": 10}
    assert report_on(GAME | {"rules": rules}).score == -3
    assert report_on(GAME | {"rules": rules, "adjustments": [lose, gain]}).score == 7
    assert report_on(GAME | {"rules": rules, "adjustments": [gain, lose]}).score == -3


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"rules": {"scoring": {"turnup": 5}}}, "unknown key 'turnup' in scoring: did you mean 'turn_up'"),
        ({"rules": {"scoring": {"turn_over_stops_at_zero": 1}}}, "unknown key 'turn_over_stops_at_zero'"),
        ({"rules": {"scoring": {"win": 2.5}}}, "win is a whole number from"),
        ({"rules": {"scoring": {"win": True}}}, "not 'true'"),
        ({"rules": {"scoring": {"win": 10**30}}}, "to 1,000,000,000"),
        ({"adjustments": [{"after": 5, "points": 1}]}, "adjustment 1 is after move 5, but the replay has 4"),
        ({"adjustments": [{"after": -1, "points": 1}]}, "after is a whole decimal number from 0"),
        ({"adjustments": [{"after": 1, "points": 0.5}]}, "points is a whole decimal number, not '0.5'"),
        ({"adjustments": [{"after": 1, "points": 1, "why": "x"}]}, "unknown key 'why' in an adjustment"),
        ({"adjustments": [{"points": 1}]}, "'after' is missing"),
        ({"adjustments": [3]}, "an adjustment is a mapping"),
        ({"game": "superstition", "moves": "", "adjustments": CLOCK[:1]}, "takes no adjustments"),
        ({"format": 2, "adjustments": CLOCK}, "an adjustment needs format 3, and this says 2"),
        ({"format": 1, "rules": {"scoring": {}}}, "a table of points needs format 3"),
        ({"format": 1, "rules": {"scoring": "windows"}}, "windows needs format 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_slip_is_named(slip, cause):
    error = report_on(GAME | slip).error
    assert error.kind == "unreadable" and cause in error.message and error.column > 1


@pytest.mark.parametrize("scoring", ["standard", TABLE])
def test_windows_is_named_as_the_cause(scoring):
    windows = [row for row in ROWS if row["rules"]["scoring"] == "windows"]
    reports = solitaire.verify(
        written([row | {"rules": row["rules"] | {"scoring": scoring}} for row in windows])
    )
    errors = [report.error for report in reports if report.error]
    assert errors and all(error.cause == "rules" and "scoring: windows" in error.message for error in errors)


def test_advice_to_write_windows_mentions_a_format_that_is_too_low():
    reports = solitaire.verify(
        written(
            [
                row | {"format": 1, "rules": row["rules"] | {"scoring": "standard"}}
                for row in ROWS
                if row["rules"]["scoring"] == "windows" and "adjustments" not in row
            ]
        )
    )
    messages = [report.error.message for report in reports if report.error]
    assert messages and all("change the format to 3" in message for message in messages)


def test_two_spellings_of_a_table_are_one_rule():
    first = solitaire.deal("klondike", 1, scoring=TABLE)
    second = solitaire.deal("klondike", 1, scoring={"floor": 0, "win": 0, **TABLE, "turn_up": 7.0})
    assert first.deal == second.deal and str(first.rules) == str(second.rules)
    assert len({tuple(game.deal.rules.items()) for game in (first, copy.deepcopy(second))}) == 1
    no_floor = solitaire.deal("klondike", 1, scoring=TABLE | {"floor": None})
    assert first.kind.heading(first.deal.rules) != first.kind.heading(no_floor.deal.rules)


@pytest.mark.parametrize("table", [TABLE, {}])
def test_a_table_travels_as_plain_data(table):
    game = solitaire.deal("klondike", 42, scoring=table)
    game.apply("47")
    observation = solitaire.Observation.from_dict(game.observe().to_dict())
    text = game.kind.write_position(game.position, game.deal.rules, show_hidden=True)
    solitaire.save(game, "g.yaml")
    twins = [
        solitaire.deal("klondike", 42, **yaml.safe_load(yaml.safe_dump(game.rules))),
        solitaire.deal("klondike", position=text),
        pickle.loads(pickle.dumps(game)),
        observation.sample(1),
        solitaire.load("g.yaml").game,
    ]
    assert {tuple(twin.deal.rules.items()) for twin in twins} == {tuple(game.deal.rules.items())}
    game.rules["scoring"]["win"] = 1
    assert game.rules["scoring"] == table == solitaire.verify("g.yaml")[0].rules["scoring"]


@pytest.mark.parametrize(("scoring", "version"), [("vegas", 1), ("windows", 3), (TABLE, 3)])
def test_the_lowest_format_is_written(scoring, version):
    solitaire.save(solitaire.deal("klondike", 1, scoring=scoring), "g.json")
    assert json.loads(Path("g.json").read_text())["format"] == version


def test_adjustments_survive_moves_updates_and_other_forms():
    name = written(GAME | {"adjustments": CLOCK, "result": {"score": 0}})
    correct_claim(name)
    for following in ("g.json", "g.yaml", "g.jsonl", "h.yaml"):
        replay = solitaire.load(name)
        replay.game.apply("d")
        solitaire.save(replay, name := following)
        saved = yaml.safe_load(Path(name).read_text())
        assert (saved["adjustments"], saved["result"]["score"]) == (CLOCK, 133)


_YAML = "format: 3\ngame: klondike  # mine\nseed: 42\nmoves: 47 d d d\n"
A, B, C = "{after: 4, points: 30}", "{after: 1, points: 100}", "{after: 3, points: -2}"
LAYOUTS = {
    "a block list": f"{_YAML}adjustments:\n  - {A}\n  - {B}  # kept\n  - {C}\n# the end\n",
    "no last line break": f"{_YAML}adjustments:\n- {A}\n- {B}  # kept\n- {C}",
    "a flow list": f"{_YAML}adjustments: [{A},\n  {B},  # kept\n  {C}]\nplayer: me\n",
    "the first key": f"adjustments: [{A}, {B}, {C}]\n{_YAML}",
}
LAYOUTS["yaml.dump"] = yaml.dump(yaml.safe_load(LAYOUTS["a block list"]))
LAYOUTS["JSON"] = json.dumps(yaml.safe_load(LAYOUTS["a block list"]), indent=1)
LAYOUTS["CRLF"] = LAYOUTS["a block list"].replace("\n", "\r\n")


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_an_undo_drops_the_later_adjustments_from_a_hand_written_file(text):
    written(text, "g.txt")
    for afters, score, version in (([1, 3], 103, 3), ([1], 105, 3), ([1], 105, 3), ([], 0, 1)):
        replay = solitaire.load("g.txt")
        replay.game.undo()
        solitaire.save(replay, "g.txt")
        now = Path("g.txt").read_text()
        saved = yaml.safe_load(now)
        assert [one["after"] for one in saved.get("adjustments", [])] == afters
        assert (saved["result"]["score"], saved["format"]) == (score, version)
        comments = ("# mine", "# the end", "# kept") if afters else ("# mine", "# the end")
        assert all((comment in now) == (comment in text) for comment in comments)
    assert "adjustments" not in saved


def test_rules_are_read_from_a_replay_or_alone():
    rules = solitaire.deal("klondike", scoring=TABLE).deal.rules
    failing = GAME | {"rules": {"scoring": TABLE}, "result": {"score": -1}}
    for data in (failing, [failing, failing], {"rules": {"scoring": TABLE}}):
        assert rules_in_file(written(data))[1] == rules
    for data, cause in (([failing, GAME], "other rules"), (TABLE, "has no rules"), ("", "empty")):
        with pytest.raises(solitaire.UnreadableError, match=cause):
            rules_in_file(written(data))


@pytest.mark.parametrize("scoring", ["windows", TABLE, {"win": 10**9, "turn_up": 10**9}], ids=str)
def test_a_search_for_points_is_refused_and_the_others_work(scoring):
    game, usual = solitaire.deal("klondike", 1, scoring=scoring), solitaire.deal("klondike", 1)
    for refused in (solitaire.par, lambda game: solitaire.solve(game, goal="score")):
        with pytest.raises(solitaire.UsageError, match="only under standard or vegas"):
            refused(game)
    for goal in ({"goal": "win"}, {"goal": "moves", "effort": 0.01}):
        solution, played = solitaire.solve(game, **goal), game.copy()
        played.apply(solution.moves)
        assert (solution.moves, solution.score) == (solitaire.solve(usual, **goal).moves, played.score)


@pytest.mark.parametrize("scoring", ["windows", {"turn_over": 9, "foundation_to_pile": 50}], ids=str)
def test_the_coach_plays_as_under_standard(scoring):
    game, usual = (
        solitaire.deal("klondike", 3, stock="waste", draw=1, passes=2, scoring=name)
        for name in (scoring, "standard")
    )
    for one in (game, usual):
        play_by_hints(one, effort=0.03)
    assert game.moves == usual.moves and game.status != "won"


def test_the_best_score_allows_for_adjustments_or_is_refused():
    def adjusted(points, **rules):
        row = {
            "game": "klondike",
            "seed": "1",
            "rules": rules,
            "adjustments": [{"after": 0, "points": points}] * 3,
        }
        return solitaire.load(written(row)).game

    def best(game):
        return solitaire.solve(game, goal="score", effort=0.01).score

    assert best(adjusted(10**9 - 1)) == best(adjusted(0)) + 3 * (10**9 - 1)
    with pytest.raises(solitaire.UsageError, match="adjustments"):
        best(adjusted(1, stock="waste"))


@pytest.mark.parametrize("text", [*LAYOUTS.values(), _YAML], ids=[*LAYOUTS, "none"])
def test_other_adjustments_replace_those_of_a_hand_written_file(text):
    replay = solitaire.load(written(text, "g.txt"))
    replay.game = solitaire.load(written(GAME | {"adjustments": CLOCK})).game
    solitaire.save(replay, "g.txt")
    now = Path("g.txt").read_text()
    assert yaml.safe_load(now)["adjustments"] == CLOCK and ("# mine" in now) == ("# mine" in text)


def test_a_saved_game_is_written_when_only_its_adjustments_change():
    with SavedGame.open(written(GAME, "g.txt")).editing() as replay:
        replay.game = solitaire.load(written(GAME | {"adjustments": CLOCK})).game
    assert solitaire.load("g.txt").game.score == 133
