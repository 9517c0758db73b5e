import csv
import io
import re

import pytest

from solitaire_cli.reports.tables import csv_text

CONVERTED = [
    *["007", "00", "+5", "-5", "5-", "(5)", "123456789012", "1" * 30, "１２", "1e5", "234e56", "1E-3"],
    *["1.50", "1.", ".5", "1,5", "1,000", "1 000", "5%", "5 %", "$5", "$-5", "5 €", "£1,000.50", "1 1/2"],
    *["1-2", "1/2", "31/12", "1.2.3", "2026-12", "2026-12-31", "12/31/2026", "2026-12-31T06:30:00"],
    *["mar1", "MARCH1", "sept2", "1-Mar", "2mar23", "Dec 31, 2026", "Thursday, 31 December 2026"],
    *["12:30", "1:2:3", "25:61", "1:30 pm", "9 AM", "true", "FALSE", "#N/A"],
]
KEPT = [
    *["42", "0", "12345678901", "abc", "may", "e5", "1e", "0x10", "1a", "week-1", "100-200", "45-67"],
    *["daily-2026-12-31", "1-2-3-4", "1..10", "1 2 3", "pysol:24", "market1", "truest", "o'clock", "nan"],
    *["1)", "(2", "%2"],
]


def written(text):
    _, (cell,) = csv.reader(io.StringIO(csv_text(["seed"], [[text]])))
    return cell


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("text", ["=1+1", " @x", "a;=1+1", "a; -1;b", 'a;"+1', "a,=1", "a\t=1", "a\n=1"])
def test_no_cell_becomes_a_formula(text, delimiter):
    _, row = csv.reader(io.StringIO(csv_text(["a", "b"], [[1, text]])), delimiter=delimiter)
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in row)


@pytest.mark.parametrize("seed", CONVERTED)
def test_a_seed_that_a_spreadsheet_would_change_is_guarded(seed):
    assert written(seed) == f"'{seed}"


@pytest.mark.parametrize("seed", KEPT)
def test_any_other_seed_stays_bare(seed):
    assert written(seed) == seed


@pytest.mark.parametrize("seed", ["007", "'007", "''", "'tis", "=1", "'=1", "a;=1", "a;'=1", "o'clock"])
def test_the_recipe_in_the_manual_gives_the_seed_back(seed):
    assert re.sub("(^|;)'", r"\1", written(seed)) == seed


def test_other_text_and_numbers_arrive_as_they_are():
    rows = [['say "x", y', -52, None, True], ["a;b", 0.5, "c", False]]
    assert csv_text("abcd", rows) == 'a,b,c,d\n"say ""x"", y",-52,,True\n"a;b",0.5,"c",False\n'
