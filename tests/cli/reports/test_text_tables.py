from solitaire_cli.reports.tables import table


def test_a_long_table_looks_like_a_short_one():
    headers, rows = (
        ("verdict", "seed", "score", "claim"),
        [("ok", "007", -52, None), ("FAILED", "{0}", 1234567, None)],
    )
    assert table(headers, rows * 150).splitlines()[:4] == table(headers, rows).splitlines()
