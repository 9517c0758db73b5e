"""From the search's steps to real moves, each one checked by the rules engine."""

from solitaire.core.cards import SUIT_OF

from ...rules import FOUNDATION, MOVE_NAMES, TURN, TURNED, Klondike

# A step is a card's number with these flags, or RECYCLE. Without GOES_HOME, the card goes to a pile.
GOES_HOME = 64
# In a cycle: turn at least once, even if the card is playable already.
AFTER_TURNING = 128
# Turn the stock until the waste has been turned over.
RECYCLE = 63
CARD = 63


def moves_of_steps(start: Klondike, steps: list[int]) -> list[str]:
    position, moves = start.copy(), []

    def play(source: int, target: int) -> None:
        moves.append(position.apply(MOVE_NAMES[source, target]))

    for number, step in enumerate(steps):
        moves += _turn_stock_for(position, step)
        if step == RECYCLE:
            continue
        card = step & CARD
        source = _source_of(position, card)
        if not step & GOES_HOME:
            play(source, _best_pile(position, card, steps[number + 1 :]))
            continue
        if source < TURNED and position.up[source][-1] != card:
            play(source, _source_of(position, card ^ 1))
        play(source, FOUNDATION)
    return moves


def _turn_stock_for(position: Klondike, step: int) -> list[str]:
    stock, card = position.stock, step & CARD
    turns = []
    if step == RECYCLE:
        while stock.turned:
            turns.append(position.apply(TURN))
    elif card in stock.face_down or card in stock.turned:
        if step & AFTER_TURNING:
            turns.append(position.apply(TURN))
        while stock.turned[-1:] != [card]:
            assert len(turns) < 100, "the search played a card that turning does not offer"
            turns.append(position.apply(TURN))
    return turns


def _source_of(position: Klondike, card: int) -> int:
    if position.is_home(card):
        return FOUNDATION + SUIT_OF[card]
    return next((pile for pile, up in enumerate(position.up) if card in up), TURNED)


def _best_pile(position: Klondike, card: int, later_steps: list[int]) -> int:
    """Where two twins could take the card, choose so that the first of them to go home is bare by then."""
    piles = position.piles_taking(card)
    if len(piles) == 1 or not position.up[piles[0]]:
        return piles[0]
    takers = [position.up[pile][-1] for pile in piles]
    riders = {card}
    for step in later_steps:
        moved = step & CARD
        if moved in (card, card ^ 1):
            riders = riders - {moved} if step & GOES_HOME else riders | {moved}
            if not riders:
                break
        elif moved in takers and step & GOES_HOME:
            leaving = takers.index(moved)
            return piles[1 - leaving] if card in riders else piles[leaving]
    return piles[0]
