"""Reviewing a Klondike game: what its moves cost by what the player had seen, and where it was lost."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from solitaire.core.advice import DIGITS, as_sentence, wrapped
from solitaire.core.card_names import without_names
from solitaire.core.cards import label, names
from solitaire.core.game import Game, in_hindsight
from solitaire.core.guide import marked_board
from solitaire.core.review import (
    GRADE_WORDS,
    Analysis,
    Grade,
    LosingMoveKind,
    Mistake,
    Remark,
    Story,
    grade_of,
    to_type,
)
from solitaire.core.search import Budget, Limits, Par, Solution, Verdict, par
from solitaire.core.style import Style
from solitaire.core.text import listed
from solitaire.core.words import board_in_words

from ..rules import TURN
from ..solver.stuck import stuck_card
from .grading import History, Ledger, keep_ledger, was_hinted
from .hindsight import Culprit, Hindsight, Stuck, find_culprit, look_back, true_position
from .hints import describe_moves, guidance_at, why_no_win
from .reasons import why_better
from .sight import (
    KlondikeSight,
    figure_of,
    has_unseen_stock,
    loss_of,
    measure_of,
    position_after,
    up_to_first_commitment,
)

# Unless the caller sets a limit, the searches with every card known share this much processor time.
_SHARED_SECONDS = 2.0
# A search that fails leaves time for the later positions, which are easier.
_SHARE_FOR_ONE_SEARCH = 0.75
_GRADE_SCALES = {"win_chance": (0.05, 0.10, 0.20), "expected_score": (5, 15, 30)}
_NODES_FOR_STUCK_CARD = 3_000_000
# A review plans a hundred times, so without the compiled search it must be quicker still than a hint.
_INTERPRETED_EFFORT = 0.002


_ABOUT_THE_DEAL = {
    "winnable": "The deal was winnable.",
    "unwinnable": "The deal was unwinnable: no play could have won it.",
    "unknown": "It is unknown whether the deal could be won.",
}
_REASON_WITHHELD = "The reason lies in cards that you have not seen, and solve gives it."
_NOTHING_BETTER = "By what you had seen, nothing was clearly better."


@dataclass(frozen=True, kw_only=True)
class KlondikeAnalysis(Analysis):
    """`deal`, `losing_move`, `better` and `par` use every card. The rest uses what the player had seen."""

    deal: Verdict
    losing_move: int | None
    better: str | None
    losing_range: list[int] | None
    losing_move_kind: LosingMoveKind | None
    par_move_count: int | None
    _par: Par | None = field(repr=False, compare=False)
    _hindsight: Hindsight = field(repr=False, compare=False)
    _was_losing_move_hinted: bool = field(repr=False, compare=False)
    _stuck: Stuck | None = field(repr=False, compare=False)
    _culprit: Culprit | None = field(repr=False, compare=False)
    # The cards that the words must not place, because the game is still in play.
    _secrets: frozenset[int] = field(repr=False, compare=False)
    _seen_proof: str | None = field(repr=False, compare=False)
    _game: Game = field(repr=False, compare=False)

    @property
    def is_complete(self) -> bool:
        return not self._hindsight.undecided

    def _opening(self) -> list[str]:
        [verdict] = super()._opening()
        if self._game.status == "playing" and self._game.move_count:
            verdict += f" You now stand at {self._standing_after(-1)}."
        paragraphs = [verdict, " ".join([_ABOUT_THE_DEAL[self.deal], *self._outcome()])]
        if self._stuck and self._stuck.move_count != self.losing_move:
            when = "At the end: " if self._stuck.move_count else ""
            paragraphs.append(when + self._why_stuck())
        if self._secrets and self._seen_proof:
            paragraphs.append(f"What you have seen proves that no win is left: {self._seen_proof}")
        return paragraphs

    def with_hidden_cards(self) -> "KlondikeAnalysis":
        return replace(self, _secrets=frozenset())

    def stuck_cards(self) -> tuple[int, list[str]]:
        if self._stuck is None:
            return super().stuck_cards()
        cards = [card for card in self._stuck.found.stuck if card not in self._secrets]
        return self._stuck.move_count, names(cards)

    def _why_stuck(self) -> str:
        assert self._stuck
        found = self._stuck.found
        if self._secrets.isdisjoint([*found.stuck, *found.barring]) and not self._names_secret(found.text):
            return found.text
        bare_fact = as_sentence(f"{self._stuck_name()} can never leave pile {found.pile}")
        return f"{bare_fact} {_REASON_WITHHELD}"

    def _stuck_name(self) -> str:
        assert self._stuck
        card = self._stuck.found.card
        return "a face-down card" if card in self._secrets else label(card)

    def _names_secret(self, text: str) -> bool:
        return any(label(card) in text for card in self._secrets)

    def _remarks(self) -> list[Remark]:
        remarks = {remark.move: remark for remark in super()._remarks()}
        if self.losing_move:
            remarks[self.losing_move] = self._about_losing_move(
                self.losing_move, remarks.get(self.losing_move)
            )
        return list(remarks.values())

    def _about_losing_move(self, number: int, as_mistake: Remark | None) -> Remark:
        before = true_position(in_hindsight(self._game), number - 1)
        played = as_sentence(describe_moves(before, [without_names(self._game.moves[number - 1])]))
        defence = "A hint would have advised it too." if self._was_losing_move_hinted else _NOTHING_BETTER
        remark = as_mistake or Remark(
            number, "unlucky", f"{played} That lost the game, as the cards lay. {defence}", []
        )
        sentences = [remark.text]
        if self._stuck and self._stuck.move_count == number:
            sentences += [f"Your move shut in {self._stuck_name()}.", self._why_stuck()]
        if self._culprit and not self._names_secret(self._culprit.text):
            sentences.append(self._culprit.text)
        moves = up_to_first_commitment(before, self._hindsight.line)
        way_out = describe_moves(before, moves)
        return replace(
            remark,
            text=" ".join(sentences),
            hindsight=moves,
            hindsight_text=f"With every card known, this would have kept the win: {way_out}.",
        )

    def _looking_back(self, style: Style) -> list[str]:
        if not self.losing_move:
            return self._marked_deal(style)
        remark = next(remark for remark in self._remarks() if remark.move == self.losing_move)
        way_out = f"{wrapped(remark.hindsight_text, style)}\n{to_type(remark.hindsight)}"
        stuck = self._stuck_after(self.losing_move)
        if remark.better_keeps_the_win:
            way_out = "With every card known, too, the better play would have kept the win."
        return [
            f"The board before move {self.losing_move}{', with what it shut in marked' if stuck else ''}:",
            self._board(self.losing_move - 1, stuck, style),
            way_out,
        ]

    def _marked_deal(self, style: Style) -> list[str]:
        if not (stuck := self._stuck_after(0)):
            return []
        return ["The deal, with the cards that never move marked or shown:", self._board(0, stuck, style)]

    def _stuck_after(self, move_count: int) -> list[str]:
        proven_after, cards = self.stuck_cards()
        return cards if proven_after == move_count else []

    def _board(self, move_count: int, stuck: list[str], style: Style) -> str:
        if style.words:
            return board_in_words(self._game.at(move_count), stuck=stuck)
        if not stuck:
            return self._game.at(move_count).board(color=style.color, unicode=style.unicode)
        return marked_board(in_hindsight(self._game).at(move_count), dict.fromkeys(stuck, "stuck"), style)

    def _outcome(self) -> list[str]:
        if self._hindsight.is_blind:
            return ["Some cards were never named, so there is no par, and no move can be blamed for a loss."]
        if self._hindsight.undecided:
            sentences = ["A search ran out of time, nodes or memory."]
            if self.losing_range:
                is_certain = self.deal == "winnable" and self._hindsight.first_unwinnable is not None
                lead = "The win was lost" if is_certain else "If a win was lost, it was"
                first, last = self.losing_range
                sentences.append(f"{lead} between move {first} and move {last}.")
            return sentences
        if self.losing_move:
            grades = [mistake.grade for mistake in self.mistakes if mistake.move == self.losing_move]
            cause = GRADE_WORDS[grades[0]] if grades else "bad luck"
            return [f"The win slipped away at move {self.losing_move}, through {cause}."]
        if self._game.status == "won":
            return ["The game was won."]
        return ["No move has spoiled it: the game can still be won."] if self.deal == "winnable" else []

    def _closing(self) -> list[str]:
        if self._par is None or self._par.score is None:
            return []
        so_far = " so far" if self._game.status == "playing" else ""
        sentences = [
            f"Score{so_far}: {self.score}, where par is {self.par} ({_standing(self._par.score_proven)})."
        ]
        if self.par_move_count:
            standing = _standing(self._par.move_count_proven)
            sentences.append(
                f"Moves: {self._game.move_count}, where par is {self.par_move_count} ({standing})."
            )
        return sentences


def review(game: Game, budget: Budget, advance: Callable[[], None]) -> KlondikeAnalysis:
    """Raises `UsageError` for a rule that the coach doesn't know."""
    is_compiled = game.kind.is_search_compiled()
    effort = 1 if is_compiled else _INTERPRETED_EFFORT
    history = History(game)
    end = history.end()
    measure = measure_of(end)

    ledger = keep_ledger(history, effort, advance, is_lost=game.status == "lost")
    costs = [loss_of(ledger.losses.get(number, 0.0), end) for number in range(1, game.move_count + 1)]
    mistakes = [
        _mistake(history.sight_after(made), history.moves[made], cost, grade, effort)
        for made, cost in enumerate(costs)
        if (grade := grade_of(cost, _GRADE_SCALES[measure]))
    ]
    blamed = {mistake.move for mistake in mistakes}

    known = in_hindsight(game)
    hindsight = _look_back(known, budget, advance)
    losing_move, stuck = hindsight.losing_move, _find_stuck(known, hindsight, budget)
    kind: LosingMoveKind = "mistake" if losing_move in blamed else "unlucky"
    culprit, was_losing_move_hinted = None, False
    if losing_move and kind == "unlucky":
        shut_in = stuck.found if stuck and stuck.move_count == losing_move else None
        before = true_position(known, losing_move - 1)
        culprit = find_culprit(before, history.moves[losing_move - 1], shut_in, effort)
        was_losing_move_hinted = was_hinted(history, losing_move, effort)
    best = par(known, count_moves=game.status == "won") if _has_par(game, hindsight) else None
    return KlondikeAnalysis(
        measure=measure,
        chances=[figure_of(worth, end) for worth in ledger.worths],
        cost=round(sum(costs, 0.0), DIGITS),
        costs=costs,
        mistakes=mistakes,
        score=game.score,
        par=best.score if best else None,
        deal=hindsight.deal,
        losing_move=losing_move,
        better=hindsight.line[0] if losing_move else None,
        losing_range=list(hindsight.losing_range) if hindsight.losing_range else None,
        losing_move_kind=kind if losing_move else None,
        par_move_count=best.move_count if best else None,
        _par=best,
        _hindsight=hindsight,
        _was_losing_move_hinted=was_losing_move_hinted,
        _stuck=stuck,
        _culprit=culprit,
        _secrets=frozenset(end.unseen() if game.status == "playing" else ()),
        _seen_proof=why_no_win(end) if game.status == "playing" else None,
        _stories=_stories(history, ledger, is_lost=game.status == "lost"),
        _least_swing=_GRADE_SCALES[measure][1],
        _game=game.copy(),
    )


def _mistake(sight: KlondikeSight, played: str, loss: float, grade: Grade, effort: float) -> Mistake:
    before, better = sight.position(), guidance_at(sight, effort).play
    reason = why_better(before, [played], better)
    return Mistake(
        move=len(sight.moves) + 1,
        played=played,
        better=better[0] if better else "",
        better_moves=better,
        loss=loss,
        grade=grade,
        description=describe_moves(before, [played]),
        better_description=describe_moves(before, better),
        why=reason.text,
        kind=reason.kind,
    )


def _stories(history: History, ledger: Ledger, *, is_lost: bool) -> dict[int, Story]:
    stories = {}
    for number, move, before in history.walk():
        if number in ledger.losses or ledger.worths[number] != ledger.worths[number - 1]:
            still_unseen = position_after(before, [move]).unseen()
            if shown := [label(card) for card in before.unseen() if card not in still_unseen]:
                source = (
                    f"turning {listed(shown, 'and')}" if move == TURN else f"the {shown[0]} that turned up"
                )
            elif is_lost and number == len(history.moves) and has_unseen_stock(before):
                source = "the rest of the stock, which holds no play,"
            else:
                source = "a closer look by the coach, with no new card,"
            stories[number] = Story(describe_moves(before, [move]), source)
    return stories


def _find_stuck(known: Game, hindsight: Hindsight, budget: Budget) -> Stuck | None:
    """Where the win was lost if that can be proven, and else at the end, where proofs come sooner."""
    if hindsight.first_unwinnable is None:
        return None
    limits = budget._replace(nodes=budget.nodes or _NODES_FOR_STUCK_CARD)
    first = known.move_count if hindsight.undecided else hindsight.first_unwinnable
    for move_count in dict.fromkeys([first, known.move_count]):
        if found := stuck_card(true_position(known, move_count), limits.start()):
            return Stuck(move_count, found)
    return None


def _look_back(game: Game, budget: Budget, advance: Callable[[], None]) -> Hindsight:
    if game.has_unknown_cards:
        # No search can speak for cards that nobody named.
        return Hindsight.blind(game.move_count)
    kind, shared_deadline = game.kind, time.thread_time() + _SHARED_SECONDS

    def next_limits() -> Limits:
        if budget.seconds is not None or budget.nodes is not None:
            return budget.start()
        now = time.thread_time()
        deadline = now + _SHARE_FOR_ONE_SEARCH * (shared_deadline - now)
        return budget.start()._replace(is_time_up=lambda: time.thread_time() >= deadline)

    def solve(earlier: Game) -> Solution:
        solution = kind.solve(earlier.position, next_limits(), tidy=True)
        advance()
        return solution

    return look_back(game, solve)


def _has_par(game: Game, hindsight: Hindsight) -> bool:
    """Under Vegas scoring, a deal that can't be won has a best score too."""
    if not game.kind.can_find_best_score(game.deal.rules):
        return False
    is_played_for_points = game.rules["scoring"] == "vegas"
    return hindsight.deal == "winnable" or (hindsight.deal == "unwinnable" and is_played_for_points)


def _standing(is_proven: bool) -> str:
    return "proven best" if is_proven else "best found"
