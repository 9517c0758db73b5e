import pytest

from solitaire.core.text import text_width
from solitaire_cli.reports.tables import table


@pytest.mark.parametrize("markdown", [False, True])
def test_seeds_that_look_like_numbers_stay_text(markdown):
    seeds = ["007", "1e5", "1.50", "1,000", "True", "nan"]
    rows = table(["seed"], [[seed] for seed in seeds], markdown=markdown).splitlines()[2:]
    assert [row.strip("| ") for row in rows] == seeds


def test_columns_line_up_after_wide_characters():
    lines = table(("player", "score"), [("山田太郎さん", 5), ("Ann", -52)]).splitlines()
    assert len({text_width(line) for line in lines}) == 1
