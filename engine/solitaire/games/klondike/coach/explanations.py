"""Why one move is better than another: plain facts about the cards that the player has seen."""

from solitaire.core.cards import KING, SUIT_CARDS, SUIT_OF, label, rank_of
from solitaire.core.text import counted, listed

from ..notation import FOUNDATION, MOVES, TURN, TURNED
from ..position import Klondike
from .planning.planner import is_looking_free
from .sight import moved_card, position_after, turns_up_card

_MOST_FACTS = 2
_MOST_CARDS_NAMED = 3


def why_better(start: Klondike, played: list[str], better: list[str]) -> str:
    """Up to two sentences, the most telling first. Where no plain fact explains it, there are none."""
    wanted = _cards_moved_by(start, better)
    facts = []
    for count, move in enumerate(played):
        before, after = position_after(start, played[:count]), position_after(start, played[: count + 1])
        facts += [
            _place_taken(before, after, move, wanted),
            _stock_cards_lost(before, after, move, wanted),
            _card_sent_home(before, move),
        ]
    facts.append(_could_have_waited(start, played, better))
    return " ".join([fact for fact in facts if fact][:_MOST_FACTS])


def _place_taken(before: Klondike, after: Klondike, played: str, wanted: set[int]) -> str | None:
    """The move fills the last place on the piles that another card could have used."""
    if played == TURN or (target := MOVES[played][1]) == FOUNDATION:
        return None
    card = moved_card(before, played)
    has_other_place = len(before.piles_taking(card)) > 1 or (
        rank_of(card) == KING and after.piles_taking(card)
    )
    # A card that the better plan moves too is no reason to prefer that plan.
    if has_other_place or card in wanted:
        return None
    # The other card of the same rank and colour.
    twin = card ^ 1
    rivals = [cards[KING] for cards in SUIT_CARDS if cards[KING] != card] if rank_of(card) == KING else [twin]
    waiting = [f"{label(rival)} ({place})" for rival in rivals if (place := _waiting_place(before, rival))]
    if not waiting:
        return None
    taken = label(before.up[target][-1]) if before.up[target] else "the empty pile"
    return f"{label(card)} takes {taken}, which was the only place for {listed(waiting)}."


def _waiting_place(position: Klondike, card: int) -> str | None:
    """Where a card is, if it has yet to leave the stock or the place where it was dealt."""
    if card in position.unseen():
        return "not yet seen"
    if card in position.stock.face_down or card in position.stock.turned:
        return "in the stock"
    for down, up in zip(position.down, position.up, strict=True):
        if down and up[0] == card:
            return f"on {counted(len(down), 'face-down card')}"
    return None


def _stock_cards_lost(before: Klondike, after: Klondike, played: str, wanted: set[int]) -> str | None:
    """Turning offered these cards before the move, and no longer does."""
    if played != TURN and MOVES[played][0] != TURNED:
        return None
    played_card = set() if played == TURN else {moved_card(before, played)}
    lost = _seen_and_offered(before) - _seen_and_offered(after) - played_card
    if not lost:
        return None
    # Cards that the better plan plays come first, then those that could be played now, then the lowest.
    ranked = sorted(lost, key=lambda card: (card not in wanted, not _can_be_played(before, card), card))
    cards = listed(map(label, ranked[:_MOST_CARDS_NAMED]), "and")
    if played == TURN:
        return f"The turn passes over {cards}, which turning alone won't offer again."
    taken = label(moved_card(before, played))
    return f"Taking {taken} changes how the stock falls, so that turning no longer offers {cards}."


def _seen_and_offered(position: Klondike) -> set[int]:
    return {card for card, _ in position.stock.reachable()}.difference(position.unseen())


def _can_be_played(position: Klondike, card: int) -> bool:
    return position.fits_foundation(card) or bool(position.piles_taking(card))


def _card_sent_home(before: Klondike, played: str) -> str | None:
    """A card that goes home no longer holds a lower one on the piles."""
    if played == TURN or MOVES[played][1] != FOUNDATION:
        return None
    card = moved_card(before, played)
    if not rank_of(card):
        return None
    # Suits 0 and 3 are black, 1 and 2 red.
    lower = [SUIT_CARDS[SUIT_OF[card] ^ other][rank_of(card) - 1] for other in (1, 2)]
    waiting = [label(each) for each in lower if _waiting_place(before, each)]
    return f"On a pile, {label(card)} could have held {listed(waiting)}." if waiting else None


def _could_have_waited(start: Klondike, played: list[str], better: list[str]) -> str | None:
    if better == [TURN] and is_looking_free(start):
        return "Turning first costs nothing, and shows more cards before you commit yourself."
    if played == [TURN]:
        return "There was more to do before the stock moved on." if better[0] != TURN else None
    if (
        len(played) == len(better) == 1
        and turns_up_card(start, *better)
        and not turns_up_card(start, *played)
    ):
        return "It turns up no card, and the better move does."
    first = sorted(_cards_moved_by(start, better) - _cards_moved_by(start, played))
    missed = [label(card) for card in first if card in _seen_and_offered(start)][:_MOST_CARDS_NAMED]
    return f"The better plan first gets {listed(missed, 'and')} out of the stock." if missed else None


def _cards_moved_by(start: Klondike, moves: list[str]) -> set[int]:
    position, cards = start.copy(), set()
    for move in moves:
        if move != TURN:
            cards.add(moved_card(position, move))
        position.apply(move)
    return cards
