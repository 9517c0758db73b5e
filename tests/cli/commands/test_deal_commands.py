import os
from pathlib import Path

import pytest

import solitaire
from tests.support.vectors import rows

ROW = rows("deals.jsonl")[0]


def test_bringing_and_taking_a_deal(cli, snapshot):
    cli("new klondike --deal pysol:24 -f g.yaml")
    for form in ("cards", "pysol", "solvitaire", "digits"):
        cli(f"deal -f g.yaml --as {form}")
    cli("new klondike --deal pysol:25 -f g.yaml", code=2)
    cli("new klondike --deal missing.json", code=2)
    cli("new klondike --deal 'AS 2S'", code=1)
    cli("new klondike --deal pysol:24 --seed 1", code=2)
    cli("new superstition --deal pysol:24", code=2)
    solitaire.save(solitaire.deal("superstition", 1), "s.yaml")
    cli("deal -f s.yaml", code=2)
    cli("move -f s.yaml --notation klondike-solver DR1", code=2)
    assert cli.transcript + Path("g.yaml").read_text() == snapshot


@pytest.mark.parametrize("form", ["deck", "pysol", "solvitaire", "digits"])
def test_a_deal_comes_as_text_a_file_or_standard_input(cli, form):
    Path("deal.txt").write_text(ROW[form], encoding="utf-16", newline="\r\n")
    for given in (ROW[form], "deal.txt", "-"):
        state = cli("new klondike --json --deal", given, stdin=ROW[form]).json
        assert state["rules"]["stock"] == ("cycle" if form == "deck" else "waste")
        assert cli("deal --json").json["deck"] == ROW["deck"].split()
    assert cli("new klondike --json --stock cycle --deal", ROW[form]).json["rules"]["stock"] == "cycle"
    os.remove("deal.txt")
    cli("verify library")


@pytest.mark.parametrize("line", ROW["lines"], ids=lambda line: line["notation"])
def test_verify_referees_another_solvers_line(cli, line):
    cli("play klondike --deal pysol:24 -f g.yaml")
    cli(f"move - --notation {line['notation']} -f g.yaml", stdin=line["moves"].lower())
    assert cli("verify g.yaml --require won --json").json["replays"][0]["claimed"] == line["result"]
