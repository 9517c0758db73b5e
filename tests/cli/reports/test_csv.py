import csv
import io

import pytest

from solitaire_cli.reports.tables import csv_text


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("text", ["=1+1", " @x", "a;=1+1", "a; -1;b", 'a;"+1', "a,=1", "a\t=1", "a\n=1"])
def test_no_cell_becomes_a_formula(text, delimiter):
    _, row = csv.reader(io.StringIO(csv_text(["a", "b"], [[1, text]])), delimiter=delimiter)
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in row)


def test_other_text_and_numbers_arrive_as_they_are():
    written = csv_text(["a", "b", "c", "d", "e", "f"], [["a;b", 'say "x", y', "007", -52, None, True]])
    assert written == 'a,b,c,d,e,f\n"a;b","say ""x"", y",007,-52,,True\n'
