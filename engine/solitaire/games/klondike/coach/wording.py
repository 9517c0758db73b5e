"""Klondike steps and plans in words."""

from solitaire.core.cards import label
from solitaire.core.search import Limits
from solitaire.core.style import Style
from solitaire.core.text import counted, listed

from ..narration import describe_move
from ..rules import MOVES, TURN, TURNED, Klondike
from .guidance import Guidance
from .sight import moved_card, position_after, shows_new_card, turns_up_card

_MOST_CARDS_SPELLED_OUT = 3
_MOST_CARDS_LISTED = 5
_NODES_FOR_A_PROOF = 20_000


def explain_step(start: Klondike, guidance: Guidance) -> str:
    """The guidance's next step in cards, and what it is for."""
    step = guidance.next_step
    action, before_last = describe_moves(start, step), position_after(start, step[:-1])
    if step[-1] == TURN:
        return f"{action} to see new cards{_reassurance(start) if guidance.planner.looks_first else ''}"
    if shows_new_card(before_last, step[-1]):
        return action
    return f"{action}; {_purpose(guidance)}"


def _reassurance(position: Klondike) -> str:
    for card in position.stock.turned[-1:]:
        if position.fits_foundation(card) or position.piles_taking(card):
            return f" first; {label(card)} will come round again"
    return ", which gives up no play"


def _purpose(guidance: Guidance) -> str:
    planner = guidance.planner
    if len(guidance.made) < len(guidance.safe_moves):
        return "no pile needs it any more"
    if planner.winning_plan:
        return "every card is known, and this wins"
    if planner.has_no_win:
        return f"no win is {'left' if planner.is_exact else 'in sight'}, so play on for points"
    if not planner.plan.shown:
        return "it leads to more cards at home"
    if planner.plan.ends_in_turn:
        return "best done before the stock moves on"
    source, _ = MOVES[guidance.moves[-1]]
    if source == TURNED:
        return "it leads to a turned card that you have not seen"
    return f"it leads to turning up a card in pile {source + 1}"


def why_no_win(position: Klondike) -> str | None:
    """The card that bars a win, where the cards that were seen prove it."""
    # Imported here, because most hints have no use for it.
    from ..solver.stuck import why_by_seen_cards

    return why_by_seen_cards(position, Limits(_NODES_FOR_A_PROOF))


def describe_moves(start: Klondike, moves: list[str]) -> str:
    """A plan in cards: "turn to 8H, 8H onto 9S, then 7C onto 8H turns up a card in pile 2"."""
    if not moves:
        return "stop here"
    if len(moves) - moves.count(TURN) > _MOST_CARDS_SPELLED_OUT:
        return _outline_of(start, moves)
    position, parts = start.copy(), []
    score_before_turns = position.score
    for index, move in enumerate(moves):
        if move != TURN or moves[index:] == [TURN]:
            parts.append(describe_move(position, move, Style()))
            position.apply(move)
            score_before_turns = position.score
            continue
        position.apply(move)
        if moves[index + 1] != TURN:
            parts.append(_describe_turning(position, cost=score_before_turns - position.score))
    *earlier, last = parts
    return f"{', '.join(earlier)}, then {last}" if earlier else last


def _outline_of(start: Klondike, moves: list[str]) -> str:
    """A long plan: its aim, and then the cards that it plays."""
    position, cards, cost_of_turns = start.copy(), [], 0
    aim = None
    for move in moves:
        score = position.score
        if move != TURN:
            card = label(moved_card(position, move))
            cards.append(card)
            if turns_up_card(position, move):
                aim = f"free the card under {card} in pile {MOVES[move][0] + 1}"
        position.apply(move)
        cost_of_turns += score - position.score if move == TURN else 0
    cards = list(dict.fromkeys(cards[:-1] if aim else cards))
    if len(cards) > _MOST_CARDS_LISTED + 1:
        cards[_MOST_CARDS_LISTED:] = [f"{len(cards) - _MOST_CARDS_LISTED} more cards"]
    plays = f"play {listed(cards, 'and')}"
    if aim:
        outline = f"{aim}. To get there, {plays}"
    else:
        outline = f"{plays}, and only then turn the stock" if moves[-1] == TURN else plays
    return f"{outline}. The turns cost {counted(cost_of_turns, 'point')}" if cost_of_turns else outline


def _describe_turning(after: Klondike, cost: int) -> str:
    turning = f"turn to {label(after.stock.turned[-1])}"
    return f"{turning} (which costs {counted(cost, 'point')})" if cost else turning
