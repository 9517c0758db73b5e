import solitaire


def test_a_card_that_turns_up_again_leads_to_its_correction(cli, snapshot):
    cli("new klondike -f game.yaml --deal", "qd 2s 4c 9s qh 6s 10d")
    cli("move 47=9c -f game.yaml")
    cli.transcript = ""
    cli("move d=9c6d8s -f game.yaml", code=1)
    cli("correct 9c 8c -f game.yaml")
    cli("correct 9s 9h -f game.yaml", code=1)
    assert solitaire.load("game.yaml").game.moves == ["47=8C"]
    assert cli("correct 9s 9h --force --json -f game.yaml").json["move_count"] == 0
    assert solitaire.load("game.yaml").undos == 1
    assert "\n".join(line for line in cli.transcript.splitlines() if line[:1] in ("$", "!")) == snapshot
