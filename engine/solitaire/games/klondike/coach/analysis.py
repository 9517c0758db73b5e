"""The result of a Klondike review, and its wording."""

import textwrap
from dataclasses import dataclass, field, replace
from typing import Literal

from solitaire.core.extras.advice import TEXT_WIDTH, Analysis, Remark, moves_text, with_styled_cards
from solitaire.core.extras.par import Par
from solitaire.core.extras.search import Verdict
from solitaire.core.game import Game, in_hindsight, position_of
from solitaire.core.protocol import Style

from ..notation import FOUNDATION, MOVES, TURN
from ..position import Klondike
from ..shortcuts import is_safe_on_foundation
from .hindsight import Hindsight
from .mistakes import BadLuck, Mistake, Risk
from .remarks import about_bad_luck, about_mistake, about_risk
from .sight import is_lasting, moved_card
from .wording import describe_moves

LosingMoveKind = Literal["mistake", "unlucky"]

_OPENINGS = {
    "winnable": "The deal was winnable.",
    "unwinnable": "The deal was unwinnable: no play could have won it.",
    "unknown": "It is unknown whether the deal could be won.",
}
_HEADINGS = {"mistake": "was a mistake", "unlucky": "was unlucky", "risk": "took a risk"}


@dataclass(frozen=True)
class KlondikeAnalysis(Analysis):
    """`deal`, `losing_move`, `better` and `par` use every card. The rest uses what the player had seen."""

    deal: Verdict
    losing_move: int | None
    better: str | None
    losing_range: list[int] | None
    losing_move_kind: LosingMoveKind | None
    mistakes: list[Mistake]
    risks: list[Risk]
    score: int
    par: int | None
    par_move_count: int | None
    _par: Par | None = field(repr=False, compare=False)
    _bad_luck: BadLuck | None = field(repr=False, compare=False)
    _hindsight: Hindsight = field(repr=False, compare=False)
    _looked_at_every_move: bool = field(repr=False, compare=False)
    _game: Game = field(repr=False, compare=False)

    @property
    def is_complete(self) -> bool:
        return not self._hindsight.undecided

    @property
    def retry_at(self) -> int | None:
        if self.losing_move:
            return self.losing_move - 1
        if self.mistakes:
            return max(self.mistakes, key=lambda each: each.better_share - each.played_share).move - 1
        return None

    def remarks(self, *, unicode: bool = False) -> list[Remark]:
        found = [*map(about_mistake, self.mistakes), *map(about_risk, self.risks)]
        if self._bad_luck:
            found.append(about_bad_luck(self._bad_luck))
        style = Style(unicode=unicode)
        styled = [replace(remark, text=with_styled_cards(remark.text, style)) for remark in found]
        return sorted(styled, key=lambda remark: remark.move)

    def text(self, *, color: bool = False, unicode: bool = False) -> str:
        style = Style(color, unicode)
        moves = self._game.observe().moves
        blocks = [_wrapped(self._verdict(), style)]
        for remark in self.remarks():
            heading = f"Move {remark.move} ({moves[remark.move - 1]}) {_HEADINGS[remark.kind]}."
            lines = [heading, _wrapped(remark.text, style, indent="  ")]
            if remark.better:
                better = moves_text(remark.better, count_runs=True)
                lines.append(_wrapped(f"The better moves: {better}", style, indent="  "))
            blocks.append("\n".join(lines))
        if self.losing_move:
            before = self._game.at(self.losing_move - 1)
            blocks += [
                f"The board before move {self.losing_move}:",
                before.board(color=color, unicode=unicode),
            ]
            blocks.append(_wrapped(self._with_hindsight(self.losing_move - 1), style))
        if closing := [*self._about_play(), *self._beside_par()]:
            blocks.append("\n".join(closing))
        return "\n\n".join(blocks)

    def _summary(self) -> list[str]:
        return [self._verdict(), *self._about_play(), *self._beside_par()]

    def _verdict(self) -> str:
        return " ".join([_OPENINGS[self.deal], *self._outcome()])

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
            cause = "a mistake" if self.losing_move_kind == "mistake" else "bad luck"
            return [f"The win slipped away at move {self.losing_move}, through {cause}."]
        if self._game.status == "won":
            return ["The game was won."]
        return ["No move has spoiled it: the game can still be won."] if self.deal == "winnable" else []

    def _with_hindsight(self, move_count: int) -> str:
        position = position_of(in_hindsight(self._game).at(move_count))
        assert isinstance(position, Klondike)
        moves = _up_to_first_commitment(position, self._hindsight.line)
        return (
            f"With every card known, {moves_text(moves, count_runs=True)} would have kept the win: "
            f"{describe_moves(position, moves)}."
        )

    def _about_play(self) -> list[str]:
        if not self._looked_at_every_move:
            return ["The search is not compiled, so no move but a losing one was judged."]
        if self.mistakes or not self._game.move_count:
            return []
        is_safe_win = self._game.status == "won" and not self.risks
        faults = "clear mistake or large risk" if is_safe_win else "clear mistake"
        return [f"Judged by what you had seen, no {faults} was found."]

    def _beside_par(self) -> list[str]:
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


def _up_to_first_commitment(start: Klondike, line: list[str]) -> list[str]:
    """Turns, safe cards home and moves that can be reversed may only put the decision off."""
    position = start.copy()
    for length, move in enumerate(line, start=1):
        if move != TURN:
            is_safe = MOVES[move][1] == FOUNDATION and is_safe_on_foundation(
                position, moved_card(position, move)
            )
            if is_lasting(position, move) and not is_safe:
                return line[:length]
        position.apply(move)
    return line


def _standing(is_proven: bool) -> str:
    return "proven best" if is_proven else "best found"


def _wrapped(paragraph: str, style: Style, indent: str = "") -> str:
    lines = textwrap.fill(paragraph, TEXT_WIDTH, initial_indent=indent, subsequent_indent=indent)
    return with_styled_cards(lines, style)
