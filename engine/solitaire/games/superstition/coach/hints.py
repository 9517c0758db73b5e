"""The next Superstition move, and the reason for it."""

from dataclasses import dataclass, replace

from solitaire.core.extras.advice import NOTHING_LEFT, Hint
from solitaire.core.text import listed
from solitaire.render.text_tables import table

from ..notation import DISCARDS, PLACEMENTS
from ..position import points_for
from .odds import DIGITS, Choice, choices, figure
from .sight import SuperstitionSight

_OUTCOMES = {3: "matches for 3 points", 1: "is higher for 1 point", 0: "is lower and turns that ace"}


@dataclass(frozen=True)
class SuperstitionHint(Hint):
    def text(self, *, color: bool = False, unicode: bool = False, count_runs: bool = False) -> str:
        # The risk after a discard is that of the next round, which can only be estimated.
        when, risk_mark = ("next", "~") if self.moves[0] in DISCARDS else ("this", "")
        rows = [
            (
                choice.move,
                figure(choice.expected_score, is_exact=choice.exact),
                f"{risk_mark}{choice.risk:.0%}",
            )
            for choice in self.choices
        ]
        is_exact = all(choice.exact for choice in self.choices)
        lines = [
            self.headline(color=color, unicode=unicode),
            "",
            table(("choice", "expected", "risk"), rows),
            f"expected: the final score. risk: an ace turns twice {when} round.",
            "These figures are exact." if is_exact else "~ marks an estimate.",
        ]
        return "\n".join(lines)


def advise(sight: SuperstitionSight, effort: float) -> Hint:
    if sight.phase == "over":
        return Hint([], f"the game is over: {NOTHING_LEFT}")
    ranked = choices(sight, effort)
    best = ranked[0]
    if sight.shown is not None:
        action = _OUTCOMES[points_for(sight.shown, sight.components[PLACEMENTS.index(best.move)])]
    elif named := [place + 1 for place in DISCARDS[best.move]]:
        action = f"discards {'pair' if len(named) == 1 else 'pairs'} {listed(named, 'and')}"
    else:
        action = "keeps every pair that may be kept"
    merit = "the only choice" if len(ranked) == 1 else "the best expected final score"
    expected = f"{best.expected_score:.2f}" if best.exact else f"an estimated {best.expected_score:.1f}"
    return SuperstitionHint([best.move], f"{action}; {merit}, {expected}", list(map(_rounded, ranked)))


def _rounded(choice: Choice) -> Choice:
    return replace(
        choice, expected_score=round(choice.expected_score, DIGITS), risk=round(choice.risk, DIGITS)
    )
