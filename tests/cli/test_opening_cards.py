import pytest

import solitaire


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_piped_table_game_may_have_any_encoding(cli, tmp_path, encoding):
    script = "# from the kitchen table\r\nq♦ 2s 4c 9s qh 6s 10d  # the deal\r\n47=9♣\r\n"
    cli("play klondike --table -f game.yaml", stdin=script.encode(encoding))
    assert solitaire.load(tmp_path / "game.yaml").game.moves == ["47=9C"]
