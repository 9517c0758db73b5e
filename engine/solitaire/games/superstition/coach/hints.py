"""A Superstition hint, and a move in words."""

from solitaire.core.advice import DIGITS, NOTHING_LEFT, Choice, Hint, hint_at_the_end
from solitaire.core.observation import Observation
from solitaire.core.text import listed

from ..rules import PLACEMENTS, points_for
from .odds import SuperstitionSight, odds_of_moves

_OUTCOMES = {3: "matches, for 3 points", 1: "scores 1 point", 0: "falls short, and turns that ace"}
_ALL_OR_NOTHING = {"every pair": "keep every pair", "no pair": "discard every pair"}


def advise(observation: Observation, effort: float) -> Hint:
    sight = SuperstitionSight.of(observation)
    if sight.phase == "over":
        reason = f"the game is over: {NOTHING_LEFT}"
        return hint_at_the_end(reason, "expected_score", is_won=False, score=sight.score)
    choices = [
        Choice(
            moves=[odds.move],
            description=describe_choice(sight, odds.move),
            expected_score=round(odds.expected_score, DIGITS),
            exact=odds.exact,
            move=odds.move,
            risk=round(odds.risk, DIGITS),
        )
        for odds in odds_of_moves(sight, effort)
    ]
    best = choices[0]
    return Hint(
        list(best.moves),
        best.description,
        choices,
        expected_score=best.expected_score,
        exact=best.exact,
        _cards=_cards_named_by(sight, best.moves[0]),
    )


def _cards_named_by(sight: SuperstitionSight, move: str) -> list[str]:
    """The Fate and its Component, or the pairs to keep."""
    if sight.shown_name:
        return [sight.shown_name, sight.component_names[PLACEMENTS.index(move)]]
    return [card for pair in sight.pairs_kept_by(move) for card in pair]


def describe_choice(sight: SuperstitionSight, move: str) -> str:
    if sight.shown is None:
        kept = describe_kept_pairs(sight, move)
        return _ALL_OR_NOTHING.get(kept, f"keep only {kept}")
    place = PLACEMENTS.index(move)
    points = points_for(sight.shown, sight.components[place])
    outcome = _OUTCOMES[points]
    if not points and sight.turns[place]:
        outcome += " a second time"
    return f"{sight.shown_name} onto {sight.component_names[place]} {outcome}"


def describe_in_full(sight: SuperstitionSight, move: str) -> str:
    """For a lesson, where the pairs that were thrown away matter as much as those that were kept."""
    kept = sight.pairs_kept_by(move) if sight.phase == "discard" else []
    if kept and (discarded := ["+".join(pair) for pair in sight.pairs_kept_by("k") if pair not in kept]):
        return f"{describe_choice(sight, move)}, and discard {listed(discarded, 'and')}"
    return describe_choice(sight, move)


def describe_kept_pairs(sight: SuperstitionSight, move: str) -> str:
    kept = ["+".join(pair) for pair in sight.pairs_kept_by(move)]
    if not kept:
        return "no pair"
    return "every pair" if len(kept) == len(PLACEMENTS) else listed(kept, "and")
