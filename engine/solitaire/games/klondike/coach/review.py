"""Reviewing a Klondike game: what its moves cost by what the player had seen, and where it was lost."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from wcwidth import width

from solitaire.core.cards import label, names, without_names
from solitaire.core.game import Game
from solitaire.core.guide import marked_board
from solitaire.core.review import (
    GRADE_WORDS,
    Analysis,
    Lesson,
    LosingMoveKind,
    Remark,
    Story,
    to_type,
    your_move,
)
from solitaire.core.search import Budget, Par, par
from solitaire.core.style import Style, as_sentence, cards_named_in, marked, with_styled_cards, wrapped
from solitaire.core.text import listed
from solitaire.core.words import board_in_words

from ..rules import TURN
from .grading import GRADE_SCALES, History, Ledger, keep_ledger, mistake_at, was_hinted
from .hindsight import Hindsight, Stuck, find_culprit, find_stuck, look_back_within, true_position
from .hints import describe_moves, why_no_win
from .move_facts import is_commitment
from .sight import figure_of, has_unseen_stock, loss_of, measure_of

# The columns of the seven piles, and of the list of the stock beside them.
_PILES_WIDTH, _LIST_WIDTH = 41, 35
# The foundations, the stock and the piles' numbers.
_TOP_ROWS = 3

_REASON_WITHHELD = "The reason lies in cards that you have not seen, and solve gives it."
_NOTHING_BETTER = "By what you had seen, nothing was clearly better."


@dataclass(frozen=True, kw_only=True)
class KlondikeAnalysis(Analysis):
    """`deal`, `losing_move`, `better` and `par` use every card. The rest uses what the player had seen."""

    _par: Par | None = field(repr=False, compare=False)
    _hindsight: Hindsight = field(repr=False, compare=False)
    _was_losing_move_hinted: bool = field(repr=False, compare=False)
    _stuck: Stuck | None = field(repr=False, compare=False)
    _culprit: str = field(repr=False, compare=False)
    # The cards that the words must not place, because the game is still in play.
    _secrets: frozenset[int] = field(repr=False, compare=False)
    _seen_proof: str | None = field(repr=False, compare=False)

    @property
    def is_complete(self) -> bool:
        return not self._hindsight.undecided

    def with_hidden_cards(self) -> "KlondikeAnalysis":
        return replace(self, _secrets=frozenset())

    def stuck_cards(self) -> tuple[int, list[str]]:
        if self._stuck is None:
            return super().stuck_cards()
        cards = [card for card in self._stuck.found.stuck if card not in self._secrets]
        return self._stuck.move_count, names(cards)

    def _board(self, lesson: Lesson, style: Style, height: int) -> list[str]:
        """Without its line of rules, and with the seen stock beside the piles if the lesson needs it."""
        if style.words:
            return super()._board(lesson, style, height)
        _, *lines = filter(None, super()._board(lesson, style, height + 1))
        notes = [
            with_styled_cards(line, style)
            for cards in lesson.off_board
            for line in textwrap.wrap(_with_marks(cards, lesson.cards), _LIST_WIDTH)
        ]
        return lines[:_TOP_ROWS] + [
            f"{row}{' ' * (_PILES_WIDTH - width(row))}   {note}".rstrip()
            for row, note in zip_longest(lines[_TOP_ROWS:], notes, fillvalue="")
        ]

    def _bad_luck(self) -> str:
        if self.measure == "win_chance" and self.deal == "unwinnable":
            return "Bad luck, in hindsight: no play could have won this deal."
        if self.measure == "win_chance" and self.losing_move_kind == "unlucky":
            return (
                f"Bad luck, in hindsight: move {self.losing_move} was no mistake, but it left no way to win."
            )
        return super()._bad_luck()

    def _looking_back(self) -> list[str]:
        paragraphs = [" ".join([self._about_the_deal(), *self._outcome()])]
        if self._stuck and self._stuck.move_count != self.losing_move:
            when = "At the end: " if self._stuck.move_count else ""
            paragraphs.append(when + self._why_stuck())
        if self._secrets and self._seen_proof:
            paragraphs.append(f"What you have seen proves that no win is left: {self._seen_proof}")
        return [*paragraphs, self._beside_par()]

    def _about_the_deal(self) -> str:
        if self.deal == "unknown":
            return "It is unknown whether the deal could be won."
        verdict = f"In hindsight, with every card known, the deal was {self.deal}"
        if self.deal == "unwinnable" and self.measure == "win_chance" and self.chances[0]:
            first = self._figure(self.chances[0])
            return (
                f"{verdict}: your {first} at the start counted all the ways that the unseen cards might lie."
            )
        return f"{verdict}."

    def _beside_par(self) -> str:
        if self._par is None or self._par.score is None:
            return f"{self._score()}."
        beside = f"{self._score()}, where par is {self.par} ({_standing(self._par.score_proven)})."
        if not self.par_move_count:
            return beside
        standing = _standing(self._par.move_count_proven)
        return f"{beside} Moves: {self._game.move_count}, where par is {self.par_move_count} ({standing})."

    def _hindsight_blocks(self, style: Style) -> list[str]:
        if not self.losing_move:
            stuck = self._stuck_after(0)
            caption = "The deal, with the cards that never move marked or shown:"
            return [caption, self._marked_board(0, stuck, style)] if stuck else []
        remark = self._about_losing_move(self.losing_move, None)
        story = remark.text if self.losing_move_kind == "unlucky" else self._how_it_lost(self.losing_move)
        stuck = self._stuck_after(self.losing_move)
        return [
            wrapped(f"Move {self.losing_move}. {story}", style),
            f"The board before move {self.losing_move}{', with what it shut in marked' if stuck else ''}:",
            self._marked_board(self.losing_move - 1, stuck, style),
            f"{wrapped(remark.hindsight_text, style)}\n{to_type(remark.hindsight)}",
        ]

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
        before = true_position(self._game.in_hindsight(), number - 1)
        played = your_move(describe_moves(before, [without_names(self._game.moves[number - 1])]))
        defence = "A hint would have advised it too." if self._was_losing_move_hinted else _NOTHING_BETTER
        remark = as_mistake or Remark(number, "unlucky", f"{played} {defence}", [])
        moves = before.up_to_first(self._hindsight.line, is_commitment)
        way_out = describe_moves(before, moves)
        return replace(
            remark,
            text=f"{remark.text} {self._how_it_lost(number)}",
            hindsight=moves,
            hindsight_text=f"With every card known, this would have kept the win: {way_out}.",
        )

    def _how_it_lost(self, number: int) -> str:
        sentences = ["In hindsight, this move lost the game."]
        if self._stuck and self._stuck.move_count == number:
            sentences += [f"It shut in {self._stuck_name()}.", self._why_stuck()]
        if self._culprit and not self._names_secret(self._culprit):
            sentences.append(self._culprit)
        return " ".join(sentences)

    def _stuck_after(self, move_count: int) -> list[str]:
        proven_after, cards = self.stuck_cards()
        return cards if proven_after == move_count else []

    def _marked_board(self, move_count: int, stuck: list[str], style: Style) -> str:
        if style.words:
            return board_in_words(self._game.at(move_count), stuck=stuck)
        if not stuck:
            return self._game.at(move_count).board(color=style.color, unicode=style.unicode)
        return marked_board(self._game.in_hindsight().at(move_count), dict.fromkeys(stuck, "stuck"), style)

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


def review(game: Game, budget: Budget, advance: Callable[[], None]) -> KlondikeAnalysis:
    history = History(game)
    end = history.end()
    measure = measure_of(end)

    ledger = keep_ledger(history, advance, is_lost=game.status == "lost")
    costs = [loss_of(ledger.losses.get(number, 0.0), end) for number in range(1, game.move_count + 1)]
    graded = (mistake_at(history, number, lost) for number, lost in sorted(ledger.losses.items()))
    mistakes = [mistake for mistake in graded if mistake]
    blamed = {mistake.move for mistake in mistakes}

    known = game.in_hindsight()
    hindsight = look_back_within(known, budget, advance)
    losing_move, stuck = hindsight.losing_move, find_stuck(known, hindsight, budget)
    kind: LosingMoveKind = "mistake" if losing_move in blamed else "unlucky"
    culprit, was_losing_move_hinted = "", False
    if losing_move and kind == "unlucky":
        shut_in = stuck.found if stuck and stuck.move_count == losing_move else None
        before = true_position(known, losing_move - 1)
        culprit = find_culprit(before, history.moves[losing_move - 1], shut_in, history.effort)
        was_losing_move_hinted = was_hinted(history, losing_move)
    best = par(known, count_moves=game.status == "won") if _has_par(game, hindsight) else None
    return KlondikeAnalysis(
        measure=measure,
        chances=[figure_of(worth, end) for worth in ledger.worths],
        costs=costs,
        mistakes=mistakes,
        score=game.score,
        par=best.score if best else None,
        deal=hindsight.deal,
        losing_move=losing_move,
        better=hindsight.line[0] if losing_move else None,
        losing_range=hindsight.losing_range,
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
        _least_swing=GRADE_SCALES[measure][1],
        _game=game.copy(),
    )


def _stories(history: History, ledger: Ledger, *, is_lost: bool) -> dict[int, Story]:
    stories = {}
    for number, move, before in history.walk():
        if number in ledger.losses or ledger.worths[number] != ledger.worths[number - 1]:
            still_unseen = before.after([move]).unseen()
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


def _has_par(game: Game, hindsight: Hindsight) -> bool:
    """Under Vegas scoring, a deal that can't be won has a best score too."""
    if not game.kind.can_find_best_score(game.deal.rules):
        return False
    is_played_for_score = game.kind.is_played_for_score(game.deal.rules)
    return hindsight.deal == "winnable" or (hindsight.deal == "unwinnable" and is_played_for_score)


def _with_marks(line: str, cards: list[str]) -> str:
    def with_mark(word: str) -> str:
        return marked(word, "hinted", Style()) if set(cards_named_in(word)) & set(cards) else word

    return " ".join(map(with_mark, line.split()))


def _standing(is_proven: bool) -> str:
    return "proven best" if is_proven else "best found"
