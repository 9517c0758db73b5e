"""Deals named by another program's game number, such as `pysol:24`, and ranges of them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from solitaire.core.cards import SUIT_CARDS
from solitaire.core.errors import UnreadableError, UsageError
from solitaire.core.exchange import ImportedDeal
from solitaire.core.text import quote

from .forms import SEVERAL_DEALS, deck_of, read_pysol_board

# PySolFC deals lower numbers as Microsoft FreeCell does, and from here on with a Mersenne Twister.
_FIRST_TWISTER_NUMBER = 32000
_GREEN_FELT_MODULUS = 2**31 - 1


def _pysol_deal(number: int) -> tuple[int, ...]:
    from pysol_cards.cards import CardRenderer, createCards
    from pysol_cards.deal_game import Game
    from pysol_cards.random import MTRandom

    game = Game("klondike", number, MTRandom.DEALS_PYSOLFC)
    if number < _FIRST_TWISTER_NUMBER:
        game.deal()
    else:
        # Left to itself, pysol-cards changes generator one number later than PySolFC does.
        game.new_cards(MTRandom(number).shuffle(createCards(1))[::-1])
    game.klondike()
    return deck_of(read_pysol_board(game.board.calc_string(CardRenderer(True))))


def _green_felt_deal(number: int) -> tuple[int, ...]:
    """Seven rounds of swaps, drawn from Park and Miller's generator."""
    cards = [card for suit in SUIT_CARDS for card in suit]
    state = number
    for _ in range(7):
        for place in range(len(cards)):
            state = state * 16807 % _GREEN_FELT_MODULUS
            other = state % len(cards)
            cards[place], cards[other] = cards[other], cards[place]
    return tuple(reversed(cards))


class _Program(NamedTuple):
    title: str
    last_number: int
    numbered_deal: Callable[[int], tuple[int, ...]]


_PROGRAMS = {
    "pysol": _Program("PySolFC", 10**20 - 1, _pysol_deal),
    "greenfelt": _Program("Green Felt", _GREEN_FELT_MODULUS - 1, _green_felt_deal),
}
_NAMED = re.compile(r"\s*(?:(pysol)(?:fc)?|green[ -]?felt)\s*:(.*)", re.IGNORECASE | re.DOTALL)
_GREEN_FELT_ADDRESS = re.compile(r"\s*<?(?:https?://)?(?:www\.)?greenfelt\.net/([^\s>]*)>?\s*", re.IGNORECASE)
# Among other words, only a name with no spaces or an address with a game is surely a deal. The name takes
# every number that follows it, so that a list or a range is not cut short.
_IN_SENTENCE = re.compile(
    r"""(?<![a-z0-9.-])(?:
        (?<![/\\])(?:pysol(?:fc)?|greenfelt):\#?[0-9](?:[^a-z0-9\n]{0,4}[0-9])*+
        | (?:www\.)?greenfelt\.net/[^\s\#]{1,200}?[?&]game=[0-9](?:[,.]?[0-9])*+
    )(?![a-z])""",
    re.IGNORECASE | re.VERBOSE,
)
# Green Felt has a page for each draw count.
_GREEN_FELT_DRAWS = {"klondike": 1, "klondike3": 3}
# Digits may be grouped. One hyphen, as in 1-1000, is more likely meant as a range, so it is refused.
_NUMBER = re.compile(r"#?\s*([0-9]+(?:(?:[,.'_\s][0-9]{3,})*|(?:-[0-9]{3,}){2,}))")


def is_game_number(text: str) -> bool:
    """Whether the text begins like a game number or a range of them, and so is no file's name."""
    return bool(_NAMED.match(text) or _GREEN_FELT_ADDRESS.fullmatch(text))


def game_numbers_in(sentence: str) -> list[str]:
    return _IN_SENTENCE.findall(sentence)


def draw_of_address(text: str) -> int | None:
    """The draw count of the Green Felt games that a text links to, if they have just one."""
    addresses = filter(None, map(_GREEN_FELT_ADDRESS.fullmatch, game_numbers_in(text)))
    counts = {_GREEN_FELT_DRAWS.get(_page(address[1])) for address in addresses}
    return counts.pop() if len(counts) == 1 else None


def read_game_number(text: str) -> ImportedDeal:
    if ".." in text:
        raise UnreadableError(SEVERAL_DEALS)
    program, written = _program_and_number(text)
    number = _read_number(program, written)
    return ImportedDeal(_PROGRAMS[program].numbered_deal(number), f"{program}:{number}")


def expand_range(text: str) -> Iterator[str]:
    """The deals of `pysol:1..1000`, or the one of `pysol:7`, each as text. A wrong range raises at once."""
    program, numbers = _program_and_number(text)
    start, dots, end = numbers.partition("..")
    first = _read_number(program, start)
    last = _read_number(program, end) if dots else first
    if first > last:
        raise UsageError(f"a range of game numbers rises, like {program}:1..1000, unlike {quote(text)}")
    return (f"{program}:{number}" for number in range(first, last + 1))


def _program_and_number(text: str) -> tuple[str, str]:
    if address := _GREEN_FELT_ADDRESS.fullmatch(text):
        return "greenfelt", _number_in_address(address[1])
    named = _NAMED.match(text)
    if not named:
        raise UsageError(f"a game number looks like pysol:24 or greenfelt:24, not {quote(text)}")
    return "pysol" if named[1] else "greenfelt", named[2]


def _page(path: str) -> str:
    return re.split("[/?#]", path)[0].lower()


def _number_in_address(path: str) -> str:
    if _page(path) not in _GREEN_FELT_DRAWS:
        raise UsageError(f"that Green Felt address is of {quote(_page(path))}, not of klondike or klondike3")
    number = re.search(r"[?&]game=([^&#]*)", path, re.IGNORECASE)
    if not number:
        raise UsageError("that Green Felt address has no game number: it should end like ?game=24")
    return number[1]


def _read_number(program: str, text: str) -> int:
    title, last_number, _ = _PROGRAMS[program]
    written = _NUMBER.fullmatch(text.strip())
    digits = re.sub("[^0-9]", "", written[1]).lstrip("0") if written else ""
    if not digits or len(digits) > len(str(last_number)) or int(digits) > last_number:
        raise UsageError(
            f"a {title} game number is a whole number from 1 to {last_number}, not {quote(text.strip())}"
        )
    return int(digits)
