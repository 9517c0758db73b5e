import pytest

from solitaire.core.text import printable, shorten, text_width

FAMILY = "👨\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("name", "width"),
    [
        ("山田\u3000太郎", 10),
        ("علی\u200cرضا", 6),
        (FAMILY, 2),
        (SCOTLAND, 2),
        ("❤\ufe0f", 2),
        ("Zoe\u0308", 3),
        ("Jean\xa0Luc", 8),
    ],
)
def test_names_print_as_written(name, width):
    assert (printable(name), shorten(name, width), text_width(name)) == (name, name, width)


@pytest.mark.parametrize("char", "\x1b\n\x85\x9b\u2028\u202e\u2066\u200f\u061c\ufeff\uffff\ud800")
def test_what_steers_a_terminal_is_escaped(char):
    assert printable(f"a{char}b") == ascii(f"a{char}b")[1:-1]


@pytest.mark.parametrize("command", ["##[error]", "##vso[task.x]", "##VSO[task.x]", "##teamcity[x]"])
def test_what_steers_a_ci_runner_is_escaped(command):
    assert printable(f"a {command}") == f"a {command}".replace("[", "\\x5b")
    assert printable(command.replace("[", "\u200d[")) == command.replace("[", "\\u200d[")


@pytest.mark.parametrize(
    ("text", "shortened"),
    [
        ("abcdefghi", "abcde..."),
        ("山田\u3000太郎", "山田..."),
        (FAMILY * 5, FAMILY * 2 + "..."),
        ("e\u0308" * 9, "e\u0308" * 5 + "..."),
    ],
)
def test_shortening_counts_columns_and_keeps_letters_whole(text, shortened):
    assert shorten(text, 8) == shortened
