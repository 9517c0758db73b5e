"""Klondike's part in making and judging puzzles."""

import random
from collections.abc import Iterator

from solitaire.core.cards import fits_on
from solitaire.core.game import Game
from solitaire.core.observation import Observation
from solitaire.core.protocol import RuleValues
from solitaire.core.puzzle_setter import Appraisal, Level, Margins, PuzzleSetter
from solitaire.core.review import Reason

from ..rules import FOUNDATION, MOVES, TURN, TURNED, Klondike
from .grading import SecondOpinion
from .hints import describe_moves, guidance_at, planner_after
from .move_facts import comes_down, is_lasting, may_lose_wins, shows_new_card, turns_up_card
from .planner import is_looking_free
from .plans import Horizon
from .reasons import MISTAKE_KINDS, why_better
from .sight import KlondikeSight, figure_of

_STATES = 300
_MOST_NATURAL_PLAYS = 3
# A play that takes more cards from their places than this does not leap to the eye.
_MOST_NATURAL_EXITS = 2
# In moves besides turns.
_LONGEST_EASY_PLAY, _LONGEST_MEDIUM_PLAY = 1, 3


class KlondikePuzzleSetter(PuzzleSetter):
    # A little more than one pass through the stock.
    neighbouring_moves = 10
    mistake_kinds = MISTAKE_KINDS

    def rules_needed(self, kind: str, rules: RuleValues) -> RuleValues:
        if kind == "card-brought-down" and rules["scoring"] != "vegas":
            return {"scoring": "vegas"}
        if kind == "needless-pass" and rules["passes"] in ("unlimited", 1):
            return {"stock": "waste", "passes": 3}
        if kind in ("stock-order", "missed-card") and rules["draw"] == 1:
            return {"draw": 3}
        return {}

    def margins(self, observation: Observation) -> Margins:
        if observation.rules["scoring"] == "vegas":
            return Margins(as_good=4, puzzle=15, estimated_puzzle=24, one_kind=5)
        return Margins(as_good=0.04, puzzle=0.15, estimated_puzzle=0.21, one_kind=0.05)

    def makes_a_choice(self, observation: Observation, moves: list[str]) -> bool:
        position = KlondikeSight.of(observation).position()
        before_each = (position.after(moves[:count]) for count in range(len(moves)))
        return self.ends_play(observation, moves) or any(map(may_lose_wins, before_each, moves))

    def ends_play(self, observation: Observation, moves: list[str]) -> bool:
        before = KlondikeSight.of(observation).position().after(moves[:-1])
        return shows_new_card(before, moves[-1]) or before.after(moves[-1:]).status() == "won"

    def best_play(self, observation: Observation, effort: float) -> list[str]:
        return guidance_at(KlondikeSight.of(observation), effort).play

    def level_of(self, observation: Observation, best: list[str]) -> Level:
        if _cards_moved(best) <= _LONGEST_EASY_PLAY:
            return "easy"
        return "medium" if _cards_moved(best) <= _LONGEST_MEDIUM_PLAY else "hard"

    def natural_plays(self, observation: Observation) -> list[list[str]]:
        """The quickest ways to a new card, and the nearest cards that fit. None comes off a foundation."""
        position = KlondikeSight.of(observation).position()
        # While turning is free, it is too plainly the answer.
        if not position.unseen() or is_looking_free(position):
            return []
        horizon = Horizon(position)
        listed = sorted(horizon.list_plans(_STATES), key=lambda each: each.length)
        plans = [horizon.worked_out(each.number) for each in listed[:_MOST_NATURAL_PLAYS]]
        plays = [plan.moves_from(position) for plan in plans if len(plan.exits) <= _MOST_NATURAL_EXITS]
        steps = (plan.moves_from(position) for plan in horizon.extensions(horizon.empty_plan))
        single_cards = sorted((moves for moves in steps if _cards_moved(moves) == 1), key=len)
        plays += [moves for moves in single_cards[:_MOST_NATURAL_PLAYS] if moves not in plays]
        return [moves for moves in plays if not any(map(comes_down, moves))]

    def chances_to_err(self, game: Game, kind: str) -> Iterator[list[str]]:
        chooser, position = random.Random(game.seed), game.position
        assert isinstance(position, Klondike)
        idle_turns = 0
        # After as many turns as the stock has cards, turning on brings nothing new.
        while idle_turns <= len(position.stock.face_down) + len(position.stock.turned):
            # While turning is free, nearly every mistake is one of haste.
            if kind != "haste" and is_looking_free(position):
                game.apply(TURN)
                continue
            legal = position.legal_moves()
            if moves := [move for move in legal if _may_be(kind, position, move)]:
                yield moves
            if gains := [move for move in legal if move != TURN and _is_progress(position, move)]:
                game.apply(chooser.choice(gains))
                idle_turns = 0
            elif TURN in legal:
                game.apply(TURN)
                idle_turns += 1
            else:
                return

    def appraise(self, observation: Observation, plays: list[list[str]], effort: float) -> list[Appraisal]:
        sight = KlondikeSight.of(observation)
        position, appraisals = sight.position(), []
        for moves in plays:
            planner = planner_after(sight, moves, effort)
            appraisals.append(
                Appraisal(figure_of(SecondOpinion(planner, effort).worth, position), planner.is_exact)
            )
        return appraisals

    def describe(self, observation: Observation, moves: list[str]) -> str:
        return describe_moves(KlondikeSight.of(observation).position(), moves)

    def why_better(self, observation: Observation, played: list[str], better: list[str]) -> Reason:
        """From where the two plays part."""
        position = KlondikeSight.of(observation).position()
        while len(played) > 1 and len(better) > 1 and played[0] == better[0]:
            position.apply(played[0])
            played, better = played[1:], better[1:]
        return why_better(position, played, better)


def _is_progress(position: Klondike, move: str) -> bool:
    return MOVES[move][1] == FOUNDATION or is_lasting(position, move)


def _may_be(kind: str, position: Klondike, move: str) -> bool:
    """A quick test that spares the coach most moves. Only its reason settles the kind."""
    if not may_lose_wins(position, move):
        return False
    if move == TURN:
        return kind == ("missed-card" if position.stock.face_down else "needless-pass")
    source, target = MOVES[move]
    match kind:
        case "home-too-soon":
            return target == FOUNDATION and _is_needed_as_place(position, move)
        case "covered-card":
            return target != FOUNDATION and any(map(position.fits_foundation, position.up[target][-1:]))
        case "stock-order":
            return source == TURNED
        case "wrong-pile":
            piles = [MOVES[other][0] for other in position.legal_moves() if turns_up_card(position, other)]
            return source in piles and any(
                len(position.down[pile]) > len(position.down[source]) for pile in piles
            )
    return kind not in ("missed-card", "needless-pass")


def _is_needed_as_place(position: Klondike, move: str) -> bool:
    """Whether a card in the stock or on face-down ones fits only on the card that this move takes home."""
    card, after = position.moved_card(move), position.after([move])
    on_hidden = [up[0] for down, up in zip(position.down, position.up, strict=True) if down]
    waiting = [*on_hidden, *position.stock.face_down, *position.stock.turned]
    is_needed = any(fits_on(other, card) and not after.piles_taking(other) for other in waiting)
    return is_needed and not after.piles_taking(card)


def _cards_moved(moves: list[str]) -> int:
    return len(moves) - moves.count(TURN)


PUZZLE_SETTER = KlondikePuzzleSetter()
