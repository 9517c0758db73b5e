"""A game as a screen reader speaks it: in sentences, with no art and no columns."""

import re
from collections.abc import Callable, Iterable, Sequence

from .cards import CARD_PATTERN, SUIT_NAMES, SUITS, UNKNOWN_CARD, with_suit_letters
from .game import Game
from .text import counted

_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
# A card's name is no card inside a path or a move, in a seed, or in an example of what to type.
_CARD = rf"(?<![\w/\\.=-])(?<!seed )(?<!like )(?:{CARD_PATTERN}|{UNKNOWN_CARD})(?![\w/\\-]|\.\w)"
# Nobody can count these by ear, and "d (7 times)" can be typed too.
_RUN_OF_TURNS = r"(?<![^\s(])([a-z])(?: ?\1){3,}(?![^\s),:])"
_QUOTED = r"(?<!\w)'[^'\n]*'"
_TABLE_RULER = r"(?m)^-{2,}  --"
# In this order. Each is a pattern and what is said in its place.
_REWORDINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (rf"({_CARD})\+(?={_CARD})", r"\1 with "),
    (rf"({_CARD})(\(\w+\))", r"\1 \2"),
    (rf"({_CARD}(?: \(\w+\))?) (?={_CARD})", r"\1, "),
    (_CARD, lambda card: card_in_words(card[0])),
    (_RUN_OF_TURNS, lambda run: f"{run[1]} ({run[0].count(run[1])} times)"),
    (r" ~ marks an estimate\.", ""),
    (r"~(?=-?\d)", "about "),
    (r"<(?=\d+ %)", "under "),
    (r">(?=\d+ %)", "over "),
    # The heading of a hint's columns, and the gap between any two.
    (r"(?m)^(expected|chance) +plan$", "The plans:"),
    (r"(?<=[\w%)\]]) {2,}(?![ (])", ", "),
    (r" {2,}", " "),
]


def card_in_words(name: str) -> str:
    """Such as "queen of spades" for QS."""
    if name == UNKNOWN_CARD:
        return "unknown card"
    rank, suit = name[:-1], with_suit_letters(name[-1])
    return f"{_RANK_NAMES.get(rank, rank)} of {SUIT_NAMES[SUITS.index(suit)]}"


def cards_in_words(names: Iterable[str]) -> str:
    return ", ".join(map(card_in_words, names))


def board_in_words(game: Game, *, show_hidden: bool = False, stuck: Sequence[str] = ()) -> str:
    """The whole board, a sentence to a line."""
    kind, view = game.kind, game.view(show_hidden=show_hidden)
    title = f"{kind.heading(game.rules)}, {game.deal.describe_origin(80)}."
    standing = f"Score {game.score}, after {counted(game.move_count, 'move')}."
    marked = [f"Marked as stuck: {cards_in_words(stuck)}."] if stuck else []
    return "\n".join([title, standing, *kind.board_in_words(view, game.rules), *marked])


def changes_in_words(earlier: Game, game: Game, *, show_hidden: bool = False) -> str:
    """What has changed on the board since the `earlier` game, which is on the same deal."""
    before, now = earlier.view(show_hidden=show_hidden), game.view(show_hidden=show_hidden)
    sentences = game.kind.changes_in_words(before, now, game.rules)
    if game.score != earlier.score:
        sentences.append(f"Score {game.score}.")
    return "\n".join(sentences) or "The board is as it was."


def spoken(text: str) -> str:
    """A message with its cards and signs in words. Tables and quoted text are the user's, and stay."""
    paragraphs = text.split("\n\n")
    return "\n\n".join(part if re.search(_TABLE_RULER, part) else _reworded(part) for part in paragraphs)


def _reworded(text: str) -> str:
    # The quoted parts are at the odd places.
    parts = re.split(f"({_QUOTED})", re.sub(r"(?m)^ +", "", text))
    for pattern, words in _REWORDINGS:
        parts[::2] = [re.sub(pattern, words, part) for part in parts[::2]]
    return "".join(parts)
