"""The result of a Klondike review, and its wording."""

from dataclasses import dataclass, field, replace

from solitaire.core.advice import as_sentence, wrapped
from solitaire.core.card_names import without_names
from solitaire.core.cards import label, names
from solitaire.core.game import Game, in_hindsight
from solitaire.core.guide import marked_board
from solitaire.core.review import GRADE_WORDS, Analysis, LosingMoveKind, Remark, Risk, to_type
from solitaire.core.search import Par, Verdict
from solitaire.core.style import Style

from ..sight import up_to_first_commitment
from ..wording import describe_moves
from .causes import Culprit, Stuck
from .hindsight import Hindsight, true_position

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
    risks: list[Risk]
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

    def _with_hidden_cards(self) -> "KlondikeAnalysis":
        return replace(self, _secrets=frozenset())

    def _stuck_cards(self) -> tuple[int, list[str]]:
        if self._stuck is None:
            return super()._stuck_cards()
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
        remarks = {remark.move: remark for remark in (*super()._remarks(), *map(_about_risk, self.risks))}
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
        if remark._better_keeps_the_win:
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
        proven_after, cards = self._stuck_cards()
        return cards if proven_after == move_count else []

    def _board(self, move_count: int, stuck: list[str], style: Style) -> str:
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


def _about_risk(risk: Risk) -> Remark:
    guess = "Had the unseen cards lain otherwise, that could have lost the game."
    return Remark(risk.move, "risk", f"{as_sentence(risk.description)} {guess} {_NOTHING_BETTER}", [])


def _standing(is_proven: bool) -> str:
    return "proven best" if is_proven else "best found"
