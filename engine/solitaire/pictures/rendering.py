"""Filling in the templates. Whatever is not marked as markup is escaped, so users' words stay text."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from solitaire.core.cards import CARD_PATTERN
from solitaire.core.text import counted

CARD_IN_WORDS = re.compile(rf"\b{CARD_PATTERN}(?!\w)")
# Control characters but the tab and the newline, overrides of the writing direction, and what UTF-8 lacks.
_UNFIT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_GENERATOR = '<meta name="generator" content="solitaire">'
# Such as "move 44" and "Moves 3, 5 and 9". A long list ends in "and 4 more", which is no move.
_MENTIONED_MOVES = re.compile(r"\b[Mm]oves? [0-9]+\b(?:(?:, | and )[0-9]+\b(?! more))*")
_MOVE_NUMBER = re.compile("(?:[Mm]ove )?([0-9]+)")


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def is_page(text: str) -> bool:
    """Whether this is a page that `render` made."""
    return text.startswith("<!doctype html>") and _GENERATOR in text


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        cards=_with_coloured_cards,
        counted=counted,
        linked=_with_linked_moves,
        sentence=_sentence,
        written=_as_written,
    )
    environment.globals["generator"] = Markup(_GENERATOR)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def _with_coloured_cards(sentence: str) -> Markup:
    def mark(card: re.Match[str]) -> str:
        colour = ' class="red"' if card[0][-1] in "♦♥" else ""
        return f"<b{colour}>{card[0]}</b>"

    escaped = str(escape(sentence.replace(" %", "\N{NO-BREAK SPACE}%")))
    return Markup(CARD_IN_WORDS.sub(mark, escaped))


def _with_linked_moves(sentence: str) -> Markup:
    def link(mention: re.Match[str]) -> str:
        return _MOVE_NUMBER.sub(r'<a href="#move=\1">\g<0></a>', mention[0])

    return Markup(_MENTIONED_MOVES.sub(link, str(_with_coloured_cards(sentence))))


def _as_written(text: object, longest: int = 200) -> str:
    """A user's words, cut to length."""
    shown = _UNFIT.sub("\N{REPLACEMENT CHARACTER}", str(text)[: longest + 1])
    return shown if len(shown) <= longest else shown[:longest] + "…"
