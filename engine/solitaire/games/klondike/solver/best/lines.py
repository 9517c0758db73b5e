"""Between real moves and the search's forms: a known line as positions, and the search's steps as moves."""

from itertools import pairwise

from solitaire.core.cards import SUIT_OF

from ...masks import home_cards
from ...rules import FOUNDATION, MOVE_NAMES, TURN, TURNED, Klondike
from ..packing import PILE_WEIGHTS, pack_heights
from .nodes import SearchNode, tie
from .problem import AFTER_TURNING, CARD, GOES_HOME, RECYCLE, Measure, Problem
from .steps import Steps
from .sweep import Stored


class Route:
    """A known line. A sweep also starts from each position along it, and so can improve just one part."""

    def __init__(self, problem: Problem, steps: Steps, moves: list[str]) -> None:
        self.moves = moves
        # For each of those positions: its words, the moves before it, and the cards that have not moved yet.
        self.seeds: list[Stored] = []
        self.move_counts: list[int] = []
        self.unmoved: list[int] = []
        position, pass_number = problem.start.copy(), problem.first_pass

        def add(move_count: int) -> None:
            node = node_of(problem, position, pass_number)
            node.cost, node.moves = problem.cost_so_far(position, move_count), move_count
            steps.admit(node)
            self.seeds.append(Stored(node.first_word(), node.second_word(), node.history(0), node.progress()))
            self.move_counts.append(move_count)
            self.unmoved.append(node.dealt | node.in_stock)

        add(0)
        for count, move in enumerate(moves[:-1], start=1):
            passes_before = position.stock.pass_number
            position.apply(move)
            if position.stock.pass_number != passes_before:
                pass_number = problem.next_pass[pass_number]
            if move != TURN:
                add(count)


def node_of(problem: Problem, position: Klondike, pass_number: int) -> SearchNode:
    """The starting position, or any that moves from it lead to."""
    node = SearchNode()
    for pile, (down, up) in enumerate(zip(position.down, position.up, strict=True)):
        # A king that has moved to an empty pile is a rider.
        if down or (up and up[:1] == problem.piles[pile][:1]):
            node.case += (len(down) + 1) * PILE_WEIGHTS[pile]
            node.bases |= 1 << up[0]
            node.dealt |= sum(1 << card for card in (*down, up[0]))
        if problem.measure is Measure.MOVES:
            node.ties |= sum(tie(rider, taker) for taker, rider in pairwise(up))
    node.heights = pack_heights(position.foundations)
    node.home = home_cards(position.foundations)
    turned = position.stock.turned
    cards = position.stock.face_down + turned
    places = {card: 1 << place for place, card in enumerate(problem.stock)}
    node.in_stock = sum(1 << card for card in cards)
    node.stock = sum(places[card] for card in cards)
    if cards and problem.is_cycle:
        node.passed, node.extra = node.stock & (places[cards[-1]] - 1), len(turned)
    elif cards:
        node.passed, node.extra = sum(places[card] for card in turned), pass_number
    return node


def moves_of_steps(start: Klondike, steps: list[int]) -> list[str]:
    """The rules engine checks each move."""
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
