"""What Tab lists and completes."""

from solitaire.core import guide
from solitaire.games import GAMES, every_rule_option

from .session import Session
from .words import split_line, words_for


def choices_after(session: Session, typed: str) -> dict[str, str]:
    """What may follow the whole words typed so far, each with its meaning."""
    if not typed.strip():
        moves = guide.typed_moves(session.game, unicode=session.display.unicode)
        return moves | {word.name: word.meaning for word in words_for(session.game)}
    word, rest = split_line(typed)
    if word and word.name == "puzzle" and not rest:
        return dict.fromkeys(GAMES, "")
    if word is None or word.name != "new":
        # Moves later on a line are not listed, since those could tell what an earlier one turns up.
        return {}
    return _after_new(rest.split())


def _after_new(words: list[str]) -> dict[str, str]:
    from ..flags.new_line import new_line_options

    if not words:
        return dict.fromkeys(GAMES, "") | new_line_options()
    for option in every_rule_option():
        if words[-1] == f"--{option.name}":
            return {value: "" for value in option.usage.split("|") if not value.isupper()}
    return new_line_options()
