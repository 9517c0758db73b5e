"""Several replays in one file: YAML documents, a list, or JSON lines."""

import json
import textwrap
from pathlib import Path

import pytest
import yaml

import solitaire

GOOD = {"game": "klondike", "seed": "42", "notes": 'a ] } " \u2028', "moves": ["47", "d"]}
BAD = GOOD | {"moves": ["47", "33"]}
THREE = [GOOD, BAD, GOOD]
RULES = {"stock": "waste", "draw": 1}
# yaml.dump writes these with an anchor and aliases.
SHARING = [replay | {"rules": RULES, "notes": "a note"} for replay in THREE]
LINES = "".join(json.dumps(replay, ensure_ascii=False) + "\n" for replay in THREE)
FORMS = {
    "one line.json": json.dumps(THREE).encode(),
    "indented.json": json.dumps(THREE, indent=2).encode(),
    "powershell.json": json.dumps(THREE, indent=4).replace("\n", "\r\n").encode("utf-16"),
    "trailing comma.json": (json.dumps(THREE)[:-1] + ",]").encode(),
    "among documents.yaml": f"{json.dumps(GOOD)}\n---\n{json.dumps([BAD, GOOD])}\n".encode(),
    "games.jsonl": LINES.encode(),
    "games.ndjson": LINES.encode("utf-16"),
    "any name.txt": f"\n{LINES}".encode(),
    "long lines.json": LINES.replace("a ]", "a" * 700_000).encode(),
    "list.yaml": yaml.dump(SHARING).encode(),
    "indented list.yaml": ("--- # week 1\n" + textwrap.indent(yaml.dump(SHARING), "  ")).encode(),
    "flow list.yaml": yaml.dump(SHARING, default_flow_style=True).encode(),
    "versions.yaml": yaml.dump_all(THREE, version=(1, 1)).encode(),
    "tags.yaml": yaml.dump_all(THREE, tags={"!e!": "tag:example.com,2000:"}).encode(),
    "GAMES.JSONL": LINES.replace("\n", "\r\n\r\n").strip().encode("utf-8-sig"),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_replay_is_a_document_and_a_fault_has_its_place(name):
    Path(name).write_bytes(FORMS[name])
    reports = solitaire.verify(name)
    assert [(report.document, report.ok) for report in reports] == [(1, True), (2, False), (3, True)]
    lines = (
        FORMS[name].decode("utf-16" if name in ("powershell.json", "games.ndjson") else "utf-8").split("\n")
    )
    error = reports[1].error
    assert lines[error.line - 1][error.column - 1 :].startswith("33")
    assert solitaire.load(name, document=3).game.moves == ["47", "d"]
    with pytest.raises(solitaire.UsageError, match="several replays"):
        solitaire.save(solitaire.deal("klondike", 1), name)


ONE = json.dumps(GOOD)


@pytest.mark.parametrize(
    ("name", "text", "verdicts"),
    [
        ("g.json", f"[{ONE}, 3, null, [], {{}}, {ONE}]", "+----+"),
        ("g.json", f"[{ONE}, {ONE}", "++-"),
        ("g.json", f"[{ONE}, {ONE},", "++-"),
        ("g.json", f"[{ONE}, {ONE[:40]}", "+-"),
        ("g.json", f"[{ONE} {ONE}]", "+-"),
        ("g.json", f"[{ONE}][{ONE}]", "+-"),
        ("g.json", "[]", "-"),
        ("g.yaml", "- {game: &g klondike, seed: *nothing}\n- {game: *g, seed: 1}\n", "-+"),
        ("g.json", f"```json\n{ONE}\n```\n", "-"),
        ("g.json", f"{ONE}\n{ONE}\n", "++"),
        ("g.json", f"{ONE[:20]}\n{ONE}\n", "-+"),
        ("g.json", f'{{"games": [\n{ONE},\n{ONE}\n]}}', "-"),
        ("g.yaml", f"game: klondike\nseed: 1\nnotes: |\n  {ONE}\n  {ONE}\n", "+"),
        ("g.yaml", f"- {ONE}\n- game: [\n- {ONE}\n-\n", "+-+-"),
        ("g.jsonl", f"{ONE[:20]}\n{ONE}\nhello\n{ONE}\n{ONE[:-1]}", "-+-+-"),
    ],
)
def test_what_is_broken_fails_and_hides_as_little_as_it_can(name, text, verdicts):
    Path(name).write_text(text)
    reports = solitaire.verify(name)
    assert "".join("+" if report.ok else "-" for report in reports) == verdicts
    assert all(report.error.kind == "unreadable" and report.error.line for report in reports if report.error)


@pytest.mark.parametrize(("name", "text"), [("g.json", f"[{ONE}]\n"), ("g.jsonl", f"{ONE}\n")])
def test_a_single_replay_is_played_on_in_its_form(name, text):
    Path(name).write_text(text)
    replay = solitaire.load(name)
    replay.game.apply("d")
    solitaire.save(replay, name)
    saved = Path(name).read_text()
    assert saved.count("\n") == 1 and saved[0] == text[0] and solitaire.load(name).game.move_count == 3


def test_yaml_under_that_name_is_still_read():
    Path("g.jsonl").write_text("game: klondike\nseed: 1\n")
    assert [report.ok for report in solitaire.verify("g.jsonl")] == [True]


@pytest.mark.parametrize("name", ["g.jsonl", "g.json"])
@pytest.mark.parametrize("length", [1, 9, 20, len(ONE) - 1])
def test_a_line_that_is_cut_short_fails_at_its_own_number(name, length):
    Path(name).write_text(f"{ONE}\n{ONE[:length]}\n{ONE}\n")
    assert [report.error and report.error.line for report in solitaire.verify(name)] == [None, 2, None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_stream_keeps_its_documents_and_line_numbers(encoding):
    document = f"---\ngame: klondike\nseed: 42\nnotes: {'é' * 9999}\nmoves: 33\n"
    Path("g.yaml").write_text(document * 100, encoding)
    assert [report.error.line for report in solitaire.verify("g.yaml")] == list(range(5, 501, 5))


def test_a_game_from_a_list_is_saved_with_the_values_of_its_aliases():
    Path("list.yaml").write_text(yaml.dump(SHARING))
    replay = solitaire.load("list.yaml", document=3)
    replay.game.apply("d")
    solitaire.save(replay, "one.yaml")
    game = solitaire.load("one.yaml").game
    assert (game.rules["draw"], game.moves) == (1, ["47", "d", "d"])


def test_json_lines_on_standard_input(cli):
    assert [it["ok"] for it in cli("verify - --json", stdin="\n" + LINES, code=1).json["replays"]] == [
        True,
        False,
        True,
    ]
    assert len(cli("verify - --json", stdin=f"{ONE}\n---\ngame: klondike\nseed: 1\n").json["replays"]) == 2
