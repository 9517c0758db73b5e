import json
import re
from pathlib import Path

import pytest

import solitaire
from tests.support.vectors import FIXTURES

CLEAN = """\
format: 1
game: klondike
seed: '42'
rules:
  stock: cycle
  draw: 3
player: Zoë M
moves: |
  47 d d
result: {status: playing, score: 5, moves: 3}
"""
AS_DATA = {"game": "klondike", "seed": 42, "player": "Zoë M", "moves": [47, "d", "d"], "result": {"score": 5}}


def with_moves(text):
    return CLEAN.replace("|\n  47 d d", text)


MESSY = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "powershell": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be without a mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "markers": f"%YAML 1.1\n--- # first\n\n{CLEAN}...\n---\n# nothing\n".encode(),
    "key order": "\n".join(reversed(re.split(r"\n(?=\w)", CLEAN.strip()))).encode(),
    "letter case": CLEAN.upper().replace("ZOË M", "Zoë M").encode(),
    "quoted numbers": CLEAN.replace("5", '"5"').replace("draw: 3", "draw: '3'").encode(),
    "empty values": (CLEAN + "notes:\nundos: null\ndeck: ''\nhints: ~\n").encode(),
    "no-break spaces": CLEAN.replace("moves: |", "moves : |").replace(" ", "\xa0").encode(),
    "tabs": with_moves("\n-\t47\td\n\t\n\t# c\n- d").encode(),
    "a note that begins with a tab": (CLEAN + "notes: |\n  \tWell\n  played\n").encode(),
    "tagged null": (CLEAN + 'undos: !!null "null"\n').encode(),
    "aliases": ("x-a: &a {score: 5}\nx-b: &b 47\n" + with_moves("[*b, d, d]")).split("result")[0].encode()
    + b"result: *a\n",
    "a list of one": ("# mine\n- " + CLEAN.strip().replace("\n", "\n  ")).encode(),
    "two encodings": CLEAN.encode() + "notes: é\n".encode("cp1252"),
    "flow list": with_moves("[47, d, D]").encode(),
    "block list": with_moves("\n- 4-7  # good\n- dd").encode(),
    "lines": with_moves("\n  47\n  d\n  d").encode(),
    "commas": with_moves("47, D; D,").encode(),
    "comments": with_moves("| # all\n  # first\n  47#x\n\n  d d # 35").encode(),
    "json": json.dumps(AS_DATA).encode(),
    "json after a marker": b"---\n" + json.dumps(AS_DATA | {"notes": "\U0001f0a1"}).encode(),
    "json that yaml refuses": json.dumps(AS_DATA | {"notes": "\U0001f0a1"}, indent="\t").encode("utf-16"),
}


def report_on(data):
    Path("game.yaml").write_bytes(data if isinstance(data, bytes) else data.encode())
    (report,) = solitaire.verify("game.yaml")
    return report


@pytest.mark.parametrize("form", MESSY)
def test_files_as_people_save_them_are_read_and_played_on(form, either_parser):
    report = report_on(MESSY[form])
    assert (report.error, report.seed, report.player, report.score) == (None, "42", "Zoë M", 5)
    replay = solitaire.load("game.yaml")
    replay.game.apply("d")
    replay.undos = 3
    solitaire.save(replay, "game.yaml")
    (report,) = solitaire.verify("game.yaml")
    assert (report.error, report.player, report.claimed["moves"], report.assisted) == (None, "Zoë M", 4, True)


@pytest.mark.parametrize("text", ["010", "2026-12-25", "no", "1e3", "0x10", "1:30", "~", "<<", "a\xa0b"])
def test_scalars_mean_what_they_look_like(text, either_parser):
    assert report_on(f"game: klondike\nseed: {text}\n").seed == text


def test_each_broken_file_names_its_cause_and_place(snapshot):
    errors = [solitaire.verify(path)[0].error for path in sorted((FIXTURES / "broken").iterdir())]
    assert (
        "\n".join(f"{error.kind} {error}".replace(f"{FIXTURES}/broken/", "") for error in errors) == snapshot
    )


def test_every_broken_file_fails_with_a_line(either_parser):
    for path in (FIXTURES / "broken").iterdir():
        with pytest.raises(solitaire.SolitaireError) as raised:
            solitaire.load(path)
        assert raised.value.line and raised.value.column, path


def test_format_1_files_keep_their_deal_and_score(snapshot):
    lines = []
    for path in sorted((FIXTURES / "format-1").iterdir()):
        replay = solitaire.load(path)
        game = replay.game
        cards = game.deck[:4] if game.deck else [place["component"] for place in game.at(0).view()["places"]]
        facts = (*cards, game.status, game.score, game.move_count, replay.player, replay.undos, replay.hints)
        lines.append(f"{path.name}: {' '.join(map(str, facts))}")
    assert "\n".join(lines) == snapshot


def test_a_broken_document_hides_no_other():
    Path("many.yaml").write_text(
        f"{CLEAN}---\n---\ngame: [\n---\n{CLEAN.replace('5', '6')}...\n{CLEAN}", "utf-8"
    )
    reports = solitaire.verify("many.yaml")
    assert [(report.document, report.ok) for report in reports] == [
        (1, True),
        (2, False),
        (3, False),
        (4, True),
    ]
    assert reports[2].error.line == 24
    assert solitaire.load("many.yaml", document=4).game.score == 5
    with pytest.raises(solitaire.UsageError, match="several"):
        solitaire.load("many.yaml")
    with pytest.raises(solitaire.UsageError, match="no document 5"):
        solitaire.load("many.yaml", document=5)


def test_a_document_cant_hide_behind_an_unusual_line_break(either_parser):
    assert not report_on(CLEAN.rstrip() + "\u2028---\u2028game: nonsense\n").ok


ALIAS_BOMB = "x-0: &a0 text\n" + "".join(f"x-{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(15))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x-deep: " + "[" * 200_000, "20 levels"),
        ('{"x-deep": ' + "[" * 200_000, "20 levels"),
        ("x-deep:\n" + "- " * 200_000, "20 levels"),
        ("moves: " + "d " * 100_001, "100,000 moves"),
        ("moves: " + "d" * 60_000 + " " + "d" * 60_000, "100,000 moves"),
        ("moves: [" + "d," * 100_001 + "]", "100,000 moves"),
        (f"x-a: &a [{'1,' * 1000}]\nx-b: [{'*a,' * 1000}]", "1,000,000 keys and values"),
        (ALIAS_BOMB, "32 MiB"),
        ("x-a: &a [*a]", "20 levels"),
        ("deck: " + "AS " * 200_000, "far more than 52"),
    ],
    ids=["flow", "json", "block", "words", "runs", "list", "values", "aliases", "circle", "deck"],
)
def test_limits_are_refused(text, cause):
    error = report_on(text if text[0] == "{" else f"game: klondike\nseed: 1\n{text}\n").error
    assert error.kind == "unreadable" and cause in error.message


def test_what_is_just_within_the_limits_is_read():
    report = report_on(f"game: klondike\nseed: 1\nx-deep: {'[' * 19}{']' * 19}\nmoves: {'d ' * 100_000}")
    assert (report.error, report.move_count) == (None, 100_000)
    with pytest.raises(solitaire.UnreadableError, match="100,000 moves"):
        solitaire.load("game.yaml").game.apply("d")


def test_values_that_are_written_out_have_no_limit_of_their_own(monkeypatch):
    monkeypatch.setattr("solitaire.replay.documents.MAX_VALUES", 100)
    assert report_on(f"game: klondike\nseed: 1\nx-a: [{'1,' * 200}]").ok
    assert not report_on(f"- game: klondike\n  seed: &a 1\n  x-a: [{'*a,' * 200}]").ok


def test_an_oversized_file_is_refused_unread():
    with open("huge.yaml", "wb") as file:
        file.truncate(256 * 1024 * 1024 + 1)
    assert "256 MiB" in solitaire.verify("huge.yaml")[0].error.message


@pytest.mark.parametrize("more", ["\n", " 35 wf\n"])
def test_the_move_beyond_the_limit_is_named_alone(more):
    report = report_on(f"game: klondike\nseed: 1\nmoves: |\n  {'d ' * 100_000}d{more}")
    assert report.error.message == "move 100001 (d): a replay holds at most 100,000 moves"


@pytest.mark.parametrize("form", ["{}", "game: klondike\nseed: {}\n"], ids=["json", "yaml"])
@pytest.mark.parametrize("seed", ["💡", "a\xa0b", "\\ud83d"])
def test_a_seed_is_read_exactly_from_json_escapes(seed, form, either_parser):
    value = {"game": "klondike", "seed": seed, "player": "😀"} if form == "{}" else seed
    for ensure_ascii in (True, False):
        assert report_on(form.format(json.dumps(value, ensure_ascii=ensure_ascii))).seed == seed


def test_running_out_of_memory_is_a_plain_error(monkeypatch):
    def run_out(*_):
        raise MemoryError

    monkeypatch.setattr("yaml.compose", run_out)
    assert "JSON lines" in report_on(CLEAN).error.message
