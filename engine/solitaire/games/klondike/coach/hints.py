"""A Klondike hint.

`advise` turns the observation into a position (sight.py), and asks `guidance_at` for the moves to make there.
Those come from a `Planner` (planner.py), which lists the plans (plans.py) and picks one: by its exact worth
if it can, and else by estimates (estimates.py). The plan's next step is then put into words.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from solitaire.core.advice import NOTHING_LEFT, Choice, Hint, hint_at_the_end
from solitaire.core.cards import NAMES, label
from solitaire.core.observation import Observation
from solitaire.core.search import Limits
from solitaire.core.style import Style
from solitaire.core.text import counted, listed

from ..board import describe_move
from ..notation import auto_moves
from ..rules import FOUNDATION, MOVES, TURN, TURNED, Klondike
from .move_facts import comes_down, is_commitment, shows_new_card, turns_up_card
from .planner import Planner, Rated
from .plans import moves_to_fill_home, moves_towards_the_end, richest_moves
from .sight import KlondikeSight, figure_of, has_unseen_stock, is_played_for_cards_home, measure_of

_MAX_CHOICES = 5
_MOST_CARDS_SPELLED_OUT = 3
_MOST_CARDS_LISTED = 5
_NODES_FOR_A_PROOF = 20_000


def advise(observation: Observation, effort: float) -> Hint:
    sight = KlondikeSight.of(observation)
    position = sight.position()
    # While stand-ins are in the stock, the test for a dead end would speak of them and not of the real cards.
    status = "playing" if has_unseen_stock(position) else position.status()
    # At a dead end, cards that came down from the foundations may still go back for their points.
    may_regain = is_played_for_cards_home(position) and position.total < position.best_total
    if status == "playing" or may_regain:
        guidance = guidance_at(sight, effort)
        if guidance.moves_left:
            return KlondikeHint(guidance.next_step, _explain_step(position, guidance), sight, effort)
        if status == "playing":
            return _advice_to_stop(sight, guidance)
    reason = "the game is won" if status == "won" else NOTHING_LEFT
    return hint_at_the_end(reason, measure_of(position), is_won=status == "won", score=position.score)


def _advice_to_stop(sight: KlondikeSight, guidance: "Guidance") -> Hint:
    position, is_exact = sight.position(), guidance.planner.is_exact
    moves = moves_towards_the_end(sight.position_to_plan_from())
    stop = f"stop here, with a score of {position.score}"
    if is_played_for_cards_home(position):
        outlook = "gains nothing, and may lose points" if is_exact else "is expected to gain nothing"
        reason = f"{stop}: playing on {outlook}"
        return Hint(moves, reason, expected_score=position.score, exact=is_exact, stop=True)
    reason = f"{stop}: no win is {'left' if is_exact else 'in sight'}, and the coach sees no points to gain"
    if why := why_no_win(position):
        reason += f". {why.removesuffix('.')}"
    return Hint(moves, reason, win_chance=0.0, exact=is_exact, stop=True)


class KlondikeHint(Hint):
    """Advice to play on. Its figures take a search, so they wait until they are read: a bot needs none."""

    _sight: KlondikeSight
    _effort: float
    _least_gap_in_score = 2

    def __init__(self, moves: list[str], reason: str, sight: KlondikeSight, effort: float) -> None:
        # A hint is frozen, so its attributes can't be assigned.
        vars(self).update(moves=moves, reason=reason, _sight=sight, _effort=effort)

    def __repr__(self) -> str:
        return f"KlondikeHint(moves={self.moves!r}, reason={self.reason!r})"

    @cached_property
    def win_chance(self) -> float | None:
        return self.choices[0].win_chance

    @cached_property
    def expected_score(self) -> float | None:
        return self.choices[0].expected_score

    @cached_property
    def exact(self) -> bool:
        return self.choices[0].exact

    def cards(self) -> list[str]:
        *turns, move = self.moves
        if move == TURN:
            return []
        position, target = self._sight.position().after(turns), MOVES[move][1]
        under = [] if target == FOUNDATION else position.up[target][-1:]
        return [NAMES[card] for card in (position.moved_card(move), *under)]

    def _footnote(self, rows: Sequence[Choice], plan_count: int) -> str:
        why = why_no_win(self._sight.position()) if self.exact and self.win_chance == 0 else None
        return why or super()._footnote(rows, plan_count)

    @cached_property
    def choices(self) -> list[Choice]:
        guidance, position = guidance_at(self._sight, self._effort), self._sight.position()
        planner = guidance.planner
        rated = Rated(planner.plan, planner.worth, planner.is_exact)
        # Two plans can come to the same moves, or differ only in which of two like piles they use.
        choices: dict[str, Choice] = {}
        for moves, (_, worth, is_exact) in [(guidance.play, rated), *guidance.open_rivals()]:
            if moves and (description := describe_moves(position, moves)) not in choices:
                choice = Choice(moves=moves, description=description, exact=is_exact)
                if measure_of(position) == "win_chance":
                    choices[description] = replace(choice, win_chance=figure_of(worth, position))
                else:
                    choices[description] = replace(choice, expected_score=figure_of(worth, position))
        return list(choices.values())[:_MAX_CHOICES]


# Keeping to a plan
#
# A plan is chosen whenever a new card shows, and hints follow it for as long as the player does. If the
# player leaves it, a new one is chosen for the position after the last move that can't be reversed. So
# moving cards back and forth never changes the aim, and hints never go round in circles.


class Guidance(NamedTuple):
    """The advised `moves` from `origin`: first the `safe_moves` that send cards home, then the plan.

    `made` are those that the player has made since. `moves` is empty if playing on can gain nothing.
    """

    origin: Klondike
    safe_moves: list[str]
    planner: Planner
    moves: list[str]
    made: tuple[str, ...] = ()

    @property
    def moves_left(self) -> list[str]:
        return self.moves[len(self.made) :]

    @property
    def play(self) -> list[str]:
        """The moves up to the next new card or, if none is ahead, up to the first that commits the player."""
        if self.planner.plan.shown:
            return self.moves_left
        return self.origin.after(self.made).up_to_first(self.moves_left, is_commitment)

    @property
    def next_step(self) -> list[str]:
        """One card's move, after any turns that lead to it."""
        moves = self.moves_left
        return moves[: next((at + 1 for at, move in enumerate(moves) if move != TURN), len(moves))]

    def open_rivals(self) -> list[tuple[list[str], Rated]]:
        """The rest of each other plan that begins as the player has played."""
        start, count = self.origin.after(self.safe_moves), len(self.made)
        rivals = [(self.safe_moves + rated.plan.moves_from(start), rated) for rated in self.planner.rivals]
        return [(moves[count:], rated) for moves, rated in rivals if tuple(moves[:count]) == self.made]


def guidance_at(sight: KlondikeSight, effort: float) -> Guidance:
    last_new_card = sight.milestones().last_new_card
    guidance, made = _new_guidance(sight.rewound_to(last_new_card), effort), sight.moves[last_new_card:]
    if len(made) < len(guidance.moves) and tuple(guidance.moves[: len(made)]) == made:
        return guidance._replace(made=made)
    return _new_guidance(sight, effort)


def planner_after(sight: KlondikeSight, moves: list[str], effort: float) -> Planner:
    """For the position after these moves, of which the last may show a new card. That card stays unseen."""
    before = sight.followed_by(moves[:-1]).position()
    if moves and shows_new_card(before, moves[-1]):
        return Planner(before.after(moves[-1:]), effort, before)
    later = sight.followed_by(moves)
    return _planner_at(later.rewound_to(later.milestones().last_lasting_move), effort)


@lru_cache(maxsize=8)
def _new_guidance(sight: KlondikeSight, effort: float) -> Guidance:
    origin = sight.position_to_plan_from()
    safe_moves = _safe_moves(sight, origin)
    planner = planner_after(sight, safe_moves, effort)
    start = origin.after(safe_moves)
    if planner.has_no_win:
        moves = richest_moves(start, effort)
    else:
        moves = planner.plan.moves_from(start)
        if not (planner.plan.shown or planner.winning_plan):
            most_home = planner.horizon.most_home_after(planner.plan)
            moves += moves_to_fill_home(start.after(moves), most_home)
    return Guidance(origin, safe_moves, planner, safe_moves + moves)


@lru_cache(maxsize=8)
def _planner_at(sight: KlondikeSight, effort: float) -> Planner:
    return Planner(sight.position(), effort)


def _safe_moves(sight: KlondikeSight, origin: Klondike) -> list[str]:
    """Cards that no pile needs go home, up to the first that shows a new card."""
    # A card that a hint brought down must not be sent straight back. At the very end none is brought down.
    recent = sight.moves[sight.milestones().last_lasting_move :]
    if any(map(comes_down, recent)) and any((*origin.down, origin.stock.face_down, origin.stock.turned)):
        return []
    return origin.up_to_first(auto_moves(origin), shows_new_card)


# Steps and plans in words


def _explain_step(start: Klondike, guidance: Guidance) -> str:
    """The guidance's next step in cards, and what it is for."""
    step = guidance.next_step
    action, before_last = describe_moves(start, step), start.after(step[:-1])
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
            cost = score_before_turns - position.score
            price = f" (which costs {counted(cost, 'point')})" if cost > 0 else ""
            parts.append(f"turn to {label(position.stock.turned[-1])}{price}")
    *earlier, last = parts
    return f"{', '.join(earlier)}, then {last}" if earlier else last


def _outline_of(start: Klondike, moves: list[str]) -> str:
    """A long plan: its aim, and then the cards that it plays."""
    position, cards, cost_of_turns = start.copy(), [], 0
    aim = None
    for move in moves:
        score = position.score
        if move != TURN:
            card = label(position.moved_card(move))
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
    return f"{outline}. The turns cost {counted(cost_of_turns, 'point')}" if cost_of_turns > 0 else outline
