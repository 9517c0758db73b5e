"""The result of a Klondike review, and its wording."""

from dataclasses import dataclass, field, replace

from solitaire.core.extras.advice import as_sentence, figure_text, moves_text, wrapped
from solitaire.core.extras.par import Par
from solitaire.core.extras.review import GRADE_WORDS, Analysis, LosingMoveKind, Remark, Risk
from solitaire.core.extras.search import Verdict
from solitaire.core.game import Game, in_hindsight, position_of
from solitaire.core.protocol import Style

from ...position import Klondike
from ..sight import up_to_first_commitment
from ..wording import describe_moves
from .hindsight import Hindsight

_ABOUT_THE_DEAL = {
    "winnable": "The deal was winnable.",
    "unwinnable": "The deal was unwinnable: no play could have won it.",
    "unknown": "It is unknown whether the deal could be won.",
}
_NOTHING_BETTER = "By what you had seen, nothing was clearly better."


@dataclass(frozen=True, kw_only=True)
class KlondikeAnalysis(Analysis):
    """`deal`, `losing_move`, `better` and `par` use every card. The rest uses what the player had seen."""

    deal: Verdict
    losing_move: int | None
    better: str | None
    losing_range: list[int] | None
    losing_move_kind: LosingMoveKind | None
    risks: list[Risk]
    par_move_count: int | None
    _par: Par | None = field(repr=False, compare=False)
    _hindsight: Hindsight = field(repr=False, compare=False)
    _was_losing_move_hinted: bool = field(repr=False, compare=False)
    _game: Game = field(repr=False, compare=False)

    @property
    def is_complete(self) -> bool:
        return not self._hindsight.undecided

    def _opening(self) -> list[str]:
        [verdict] = super()._opening()
        if self._game.status == "playing" and self._game.move_count:
            verdict += f" You now stand at {figure_text(self.chances[-1], self.measure, exact=True)}."
        return [verdict, " ".join([_ABOUT_THE_DEAL[self.deal], *self._outcome()])]

    def _remarks(self) -> list[Remark]:
        remarks = {remark.move: remark for remark in (*super()._remarks(), *map(_about_risk, self.risks))}
        if self.losing_move:
            remarks[self.losing_move] = self._about_losing_move(
                self.losing_move, remarks.get(self.losing_move)
            )
        return list(remarks.values())

    def _about_losing_move(self, number: int, as_mistake: Remark | None) -> Remark:
        before = position_of(in_hindsight(self._game).at(number - 1))
        assert isinstance(before, Klondike)
        played = as_sentence(describe_moves(before, [self._game.observe().moves[number - 1]]))
        defence = "A hint would have advised it too." if self._was_losing_move_hinted else _NOTHING_BETTER
        text = f"{played} That lost the game, as the cards lay. {defence}"
        moves = up_to_first_commitment(before, self._hindsight.line)
        way_out = describe_moves(before, moves)
        return replace(
            as_mistake or Remark(number, "unlucky", text, []),
            hindsight=moves,
            hindsight_text=f"With every card known, this would have kept the win: {way_out}.",
        )

    def _looking_back(self, style: Style) -> list[str]:
        if not self.losing_move:
            return []
        remark = next(remark for remark in self._remarks() if remark.move == self.losing_move)
        way_out = f"{remark.hindsight_text} To type: {moves_text(remark.hindsight, count_runs=True)}"
        if remark._better_keeps_the_win:
            way_out = "With every card known, too, the better play would have kept the win."
        return [
            f"The board before move {self.losing_move}:",
            self._game.at(self.losing_move - 1).board(color=style.color, unicode=style.unicode),
            wrapped(way_out, style),
        ]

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


def _about_risk(risk: Risk) -> Remark:
    guess = "Had the unseen cards lain otherwise, that could have lost the game."
    return Remark(risk.move, "risk", f"{as_sentence(risk.description)} {guess} {_NOTHING_BETTER}", [])


def _standing(is_proven: bool) -> str:
    return "proven best" if is_proven else "best found"
