"""A user's script, for mypy. Each `type: ignore` marks a slip that mypy must notice."""

from typing import assert_type

import solitaire
from solitaire import Observation


def bot(observation: Observation) -> list[str]:
    assert_type(observation.board["piles"][0]["up"], list[str])
    assert_type(observation.board["pass"], int)
    assert_type(observation.board["places"][0]["fate"], str | None)
    assert_type(observation.seen["stock"], list[str | None])
    print(observation.board["pile"])  # type: ignore[typeddict-item]
    sample = Observation.from_dict(observation.to_dict()).sample(1)
    return solitaire.solve(sample, goal="verdict").moves


game = solitaire.deal("klondike", source="pysol:24", winnable=True)
again = solitaire.deal("klondike", **game.rules)
again.apply(solitaire.solve(again).moves)
solitaire.solve(game.observe())  # type: ignore[arg-type]
assert_type(game.view()["stock"], int)

survey = solitaire.survey("klondike", deals=["pysol:1..3"], **game.rules)
assert_type(survey.summary.share, float | None)
assert_type(survey.deals[0].seconds, float)
print(survey.summary.shares)  # type: ignore[attr-defined]

arena = solitaire.arena("klondike", [bot, "builtin"], **game.rules)
assert_type(arena.bots[0].won, int)
assert_type(arena.bots[0].games[0].score, int)

assert_type([report.ok for report in solitaire.verify("folder")], list[bool])

# The coach
advice = solitaire.hint(game)
assert_type(advice.win_chance, float | None)
assert_type(advice.choices[0].win_chance, float | None)
print(advice.choices[0].chance)  # type: ignore[attr-defined]
review = solitaire.analyze(game)
assert_type(review.losing_move, int | None)
assert_type(review.chances, list[float])
assert_type(review.mistakes[0].loss, float)
assert_type(review.remarks()[0].move, int)
print(review.mistake)  # type: ignore[attr-defined]
