"""Turns the search's exits into real moves. Cards go home or come down only as far as each exit needs.

Here `home` is the set of cards on the foundations, as a mask (see `masks`).
"""

import math
from collections import deque
from collections.abc import Callable, Iterator

from solitaire.core.cards import SUIT_OF

from ..masks import Outline, home_cards, next_up, single_cards, top_cards
from ..notation import auto_moves, is_safe_on_foundation
from ..rules import FOUNDATION, MOVE_NAMES, TURN, TURNED, Klondike
from .packing import Exit

# A step is one card's move, after any turns of the stock that lead to it.
Step = list[str]
# More turns than it takes any stock to come round.
_ENOUGH_TURNS = 100
# Foundations that are more reversible moves apart than this count as out of reach.
_LONGEST_DETOUR = 6


def moves_of_line(start: Klondike, line: list[Exit]) -> list[str]:
    """Every move of a winning line, each one checked by the rules engine."""
    position, moves = start.copy(), []
    for exit_ in line:
        while move := _safe_rider_move(position):
            moves.append(position.apply(move))
        for step in steps_to(position, exit_):
            moves += map(position.apply, step)
    return moves + auto_moves(position)


def _safe_rider_move(position: Klondike) -> str | None:
    for pile, up in enumerate(position.up):
        if len(up) > 1 and position.fits_foundation(up[-1]) and is_safe_on_foundation(position, up[-1]):
            return MOVE_NAMES[pile, FOUNDATION]
    return None


def steps_to(position: Klondike, exit_: Exit) -> Iterator[Step]:
    """The steps that end with this exit. The caller makes each one on `position` before taking the next."""
    outline, card = position.outline(), 1 << exit_.card
    if card & outline.in_play & ~outline.bases:
        # A king at the bottom of a pile: it goes home when something needs that.
        return
    after = outline.after_exit(card)
    is_as_planned = _test_for_reaching(after, home_cards(exit_.foundations))

    def can_go_home(home: int) -> bool:
        is_bare = not card & outline.bases or card & outline.free_and_placeable(home)[0]
        return bool(card & next_up(home) and is_bare) and is_as_planned(home | card)

    def can_leave(home: int) -> bool:
        return can_go_home(home) or (bool(card & outline.free_and_placeable(home)[1]) and is_as_planned(home))

    path = _shortest_path(outline, home_cards(position.foundations), can_leave)
    assert path is not None, "the search found an exit that no moves reach"
    yield from _shifting(position, path)
    goes_home = can_go_home(home_cards(position.foundations))
    if not card & outline.bases:
        target = FOUNDATION if goes_home else _best_pile(position, exit_.card)
        yield [TURN] * _turns_to(position, exit_) + [MOVE_NAMES[TURNED, target]]
    elif goes_home:
        yield from _sending_home(position, exit_.card)
    else:
        yield [MOVE_NAMES[_pile_of(position, exit_.card), _best_pile(position, exit_.card)]]


def steps_to_new_high(position: Klondike) -> Iterator[Step]:
    """Reversible steps that put more cards on the foundations than ever before, if there are any."""
    home = home_cards(position.foundations)
    path = _shortest_path(position.outline(), home, lambda home: home.bit_count() > position.best_total)
    return _shifting(position, path or [])


def _neighbours(outline: Outline, home: int) -> list[int]:
    """The cards that can go up or come down reversibly, those that go up first."""
    free, placeable = outline.free_and_placeable(home)
    return single_cards(next_up(home) & free & ~outline.bases) + single_cards(top_cards(home) & placeable)


def _shortest_path(
    outline: Outline, start: int, is_goal: Callable[[int], bool], longest: float = math.inf
) -> list[int] | None:
    """The cards to send up or bring down, in order, to reach foundations that meet the goal."""
    paths: dict[int, list[int]] = {start: []}
    queue = deque([start])
    while queue:
        home = queue.popleft()
        if is_goal(home):
            return paths[home]
        for card in _neighbours(outline, home):
            if home ^ card not in paths and len(paths[home]) < longest:
                paths[home ^ card] = [*paths[home], card.bit_length() - 1]
                queue.append(home ^ card)
    return None


def _test_for_reaching(outline: Outline, target: int) -> Callable[[int], bool]:
    """A test for foundations from which reversible moves lead to `target`. It may miss distant ones."""

    def raised(home: int) -> int:
        while rising := next_up(home) & outline.free_and_placeable(home)[0] & ~outline.bases:
            home |= rising & -rising
        return home

    peak = raised(target)

    def leads_there(home: int) -> bool:
        home = raised(home)
        # Most often both rise to the same peak, which spares the search.
        if home == peak:
            return True
        return _shortest_path(outline, home, lambda other: other == peak, _LONGEST_DETOUR) is not None

    return leads_there


def _shifting(position: Klondike, cards: list[int]) -> Iterator[Step]:
    """Steps that send each card home or, if it is home, bring it down."""
    for card in cards:
        if position.fits_foundation(card):
            yield from _sending_home(position, card)
        else:
            yield [MOVE_NAMES[FOUNDATION + SUIT_OF[card], _best_pile(position, card)]]


def _sending_home(position: Klondike, card: int) -> Iterator[Step]:
    pile = _pile_of(position, card)
    if position.up[pile][-1] != card:
        # The run that covers the card crosses to the card's twin.
        twin = card ^ 1
        yield [MOVE_NAMES[pile, _pile_of(position, twin)]]
    yield [MOVE_NAMES[pile, FOUNDATION]]


def _pile_of(position: Klondike, card: int) -> int:
    return next(pile for pile, up in enumerate(position.up) if card in up)


def _best_pile(position: Klondike, card: int) -> int:
    """Of two twins, cover the one that is further from going home."""

    def progress(pile: int) -> int:
        return position.foundations[SUIT_OF[position.up[pile][-1]]] if position.up[pile] else 0

    return min(position.piles_taking(card), key=progress)


def _turns_to(position: Klondike, exit_: Exit) -> int:
    """The fewest turns after which the exit's stock card can be played as the search played it."""
    stock = position.stock.copy()
    for turns in range(_ENOUGH_TURNS):
        # In a cycle, the number of cards left turned decides which ones come up later.
        is_in_step = not stock.rules.cycle or len(stock.turned) - 1 == exit_.cards_still_turned
        if stock.turned[-1:] == [exit_.card] and is_in_step:
            return turns
        stock.turn()
    raise AssertionError("the search played a card that turning does not offer")
