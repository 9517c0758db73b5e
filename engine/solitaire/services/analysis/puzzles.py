"""Puzzles: positions in which a natural play is much worse than the best one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from solitaire.core.errors import UndecidedError
from solitaire.core.extras.advice import Measure, as_sentence, figure_text, moves_text, wrapped
from solitaire.core.extras.tutor import Appraisal, Margins
from solitaire.core.game import Game, kind_of
from solitaire.core.protocol import Style
from solitaire.core.results import Result
from solitaire.core.text import counted
from solitaire.replay.files import read_replay
from solitaire.replay.model import Replay
from solitaire.replay.writer import render
from solitaire.services.dealing.new_game import deal

from .coaching import analyze, default_effort, measure_of

# A fresh deal is played, and its positions sifted, with this share of the default effort.
_EFFORT_TO_SIFT = 0.05
_MOST_DEALS = 300
# A person can't be asked to find a longer play.
_LONGEST_PLAY = 24


@dataclass(frozen=True)
class Play(Result):
    moves: list[str]
    win_chance: float | None
    expected_score: float | None


class _Row(NamedTuple):
    """One play in a judgement."""

    name: str
    figure: str
    words: str


@dataclass(frozen=True)
class Judgement:
    is_right: bool
    loss: float
    verdict: str
    rows: list[_Row]

    def text(self, *, color: bool = False, unicode: bool = False) -> str:
        style = Style(color, unicode)
        names, figures = (max(len(row[column]) for row in self.rows) for column in (0, 1))
        rows = (
            wrapped(row.words, style, f"{row.name:<{names}}  {row.figure:>{figures}}  ") for row in self.rows
        )
        return "\n".join([self.verdict, *rows])


@dataclass(frozen=True)
class Puzzle(Result):
    """`replay` is the game so far, as a file's text. The figure is that of the `best` play."""

    replay: str
    best: list[str]
    win_chance: float | None
    expected_score: float | None
    tempting: Play

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Puzzle":
        figures = data["win_chance"], data["expected_score"]
        return cls(data["replay"], data["best"], *figures, Play(**data["tempting"]))

    @cached_property
    def game(self) -> Game:
        return read_replay(self.replay.encode(), "the puzzle").game

    def ends_play(self, moves: list[str], move: str) -> bool:
        """Whether this next move would show a new card, or end the game."""
        return kind_of(self.game).tutor().ends_play(self.game.observe(), [*moves, move])

    def judge(self, moves: list[str]) -> Judgement:
        """Any play that is as good as the best is right, once it has made some real choice."""
        tutor, seen, measure = kind_of(self.game).tutor(), self.game.observe(), measure_of(self.game)
        plays = [self.best, self.tempting.moves, *([moves] if moves else [])]
        best, tempting, *played = tutor.appraise(seen, plays, default_effort(kind_of(self.game)))

        def row(name: str, play: list[str], appraisal: Appraisal) -> _Row:
            figure = figure_text(appraisal.figure, measure, exact=appraisal.exact)
            words = tutor.describe(seen, play) if len(play) <= _LONGEST_PLAY else counted(len(play), "move")
            if appraisal is best:
                words = f"{words} (type {moves_text(play, count_runs=True)})"
            is_worse = appraisal.figure < best.figure - margin
            why = tutor.why_better(seen, play, self.best).text if is_worse else ""
            return _Row(name, figure, f"{as_sentence(words)} {why}".strip())

        margin = 0 if all(each.exact for each in (best, *played)) else tutor.margins(seen).as_good
        answer, trap = row("Best", self.best, best), row("Tempting", self.tempting.moves, tempting)
        if not moves or not tutor.makes_a_choice(seen, moves):
            return Judgement(False, 0.0, "You stopped before the choice was made.", [answer, trap])
        loss = best.figure - played[0].figure
        if loss > margin:
            yours = row("Yours", moves, played[0])
            verdict = f"That gives up {_loss_text(best.figure, played[0].figure, measure)}."
            return Judgement(False, loss, verdict, [yours, answer])
        if moves == self.best:
            return Judgement(True, 0.0, "Right: that is the best play.", [answer, trap])
        return Judgement(True, 0.0, "Right: that is as good as the best play.", [answer, trap])


def puzzles_in(game: Game) -> list[Puzzle]:
    """Those that the game's own mistakes make."""
    # Hindsight plays no part here, so its searches get no room.
    mistakes = analyze(game, max_nodes=1).mistakes
    least = kind_of(game).tutor().margins(game.observe()).puzzle
    found = (
        _puzzle(game.at(mistake.move - 1), mistake.better_moves, [mistake.played])
        for mistake in mistakes
        if mistake.loss >= least
    )
    return [puzzle for puzzle in found if puzzle]


def fresh_puzzle(game_name: str, seed: str, rules: Mapping[str, Any]) -> Puzzle:
    """The first one that the coach meets, in this seed's deal or else in deals whose seeds follow from it."""
    for number in range(1, _MOST_DEALS + 1):
        game = deal(game_name, seed if number == 1 else f"{seed[:190]}-{number}", **rules)
        if puzzle := next(_puzzles_met(game), None):
            return puzzle
    raise UndecidedError(f"no puzzle turned up in {_MOST_DEALS} deals under these rules")


def _puzzles_met(game: Game) -> Iterator[Puzzle]:
    tutor, effort = kind_of(game).tutor(), default_effort(kind_of(game))
    while game.status == "playing":
        seen = game.observe()
        if not (best := tutor.best_play(seen, _EFFORT_TO_SIFT * effort)):
            return
        others = [play for play in tutor.natural_plays(seen) if play != best]
        if others and len(best) <= _LONGEST_PLAY:
            ours, *theirs = tutor.appraise(seen, [best, *others], _EFFORT_TO_SIFT * effort)
            for other, appraisal in zip(others, theirs, strict=True):
                is_promising = _is_wide_gap(ours, appraisal, tutor.margins(seen))
                if is_promising and (puzzle := _puzzle(game, tutor.best_play(seen, effort), other)):
                    yield puzzle
        game.apply(best)


def _is_wide_gap(best: Appraisal, tempting: Appraisal, margins: Margins) -> bool:
    least = margins.puzzle if best.exact and tempting.exact else margins.estimated_puzzle
    return best.figure - tempting.figure >= least


def _puzzle(game: Game, best: list[str], tempting: list[str]) -> Puzzle | None:
    """None unless the gap is sure to be wide enough."""
    tutor, seen = kind_of(game).tutor(), game.observe()
    ours, theirs = tutor.appraise(seen, [best, tempting], default_effort(kind_of(game)))
    if not _is_wide_gap(ours, theirs, tutor.margins(seen)) or len(best) > _LONGEST_PLAY:
        return None

    def figures(appraisal: Appraisal) -> tuple[float | None, float | None]:
        return (appraisal.figure, None) if measure_of(game) == "win_chance" else (None, appraisal.figure)

    return Puzzle(render(Replay(game)), best, *figures(ours), Play(tempting, *figures(theirs)))


def _loss_text(best: float, played: float, measure: Measure) -> str:
    """It is the difference of the two figures as they are printed."""
    if measure == "win_chance":
        points = max(1, round(100 * best) - round(100 * played))
        return f"{counted(points, 'point')} of your chance to win"
    return f"{round(best, 2) - round(played, 2):.2f} points of your expected score"
