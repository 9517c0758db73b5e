"""Puzzles: positions in which a natural play is much worse than the best one."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from solitaire.coaching import default_effort, measure_of
from solitaire.core.advice import Measure, as_sentence, figure_text, moves_text, wrapped
from solitaire.core.errors import UndecidedError
from solitaire.core.game import Game
from solitaire.core.observation import Observation
from solitaire.core.protocol import MAX_MOVES
from solitaire.core.puzzle_setter import Appraisal, Level, Margins, PuzzleSetter
from solitaire.core.results import Result
from solitaire.core.style import Style
from solitaire.core.text import counted
from solitaire.games import find_game, make_deal, settle_rules
from solitaire.replay.files import read_replay
from solitaire.replay.model import Replay
from solitaire.replay.writer import render

# A fresh deal is played, and its positions sifted, with this share of the default effort.
_EFFORT_TO_SIFT = 0.05
_MOST_DEALS = 600
# Wide gaps are commonest late in a game. So half of the seeds first look only at the openings of some deals.
_DEALS_FOR_AN_OPENING = 60
_MOVES_IN_AN_OPENING = 40
# No fresh puzzle asks for a longer play. One from a player's own mistake may.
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
    level: Level = field(init=False)

    def __post_init__(self) -> None:
        level = self.game.kind.puzzle_setter.level_of(self.game.observe(), self.best)
        object.__setattr__(self, "level", level)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Puzzle":
        figures = data["win_chance"], data["expected_score"]
        return cls(data["replay"], data["best"], *figures, Play(**data["tempting"]))

    @cached_property
    def game(self) -> Game:
        return read_replay(self.replay.encode(), "the puzzle").game

    def ends_play(self, moves: list[str], move: str) -> bool:
        """Whether this next move would show a new card, or end the game."""
        return self.game.kind.puzzle_setter.ends_play(self.game.observe(), [*moves, move])

    def judge(self, moves: list[str]) -> Judgement:
        """Any play that is as good as the best is right, once it has made some real choice.

        The worse play comes first, since the reason beside it is the idea of the puzzle.
        """
        setter, seen, measure = self.game.kind.puzzle_setter, self.game.observe(), measure_of(self.game)
        plays = [self.best, self.tempting.moves, *([moves] if moves else [])]
        best, tempting, *played = setter.appraise(seen, plays, default_effort(self.game.kind))

        def row(name: str, play: list[str], appraisal: Appraisal) -> _Row:
            figure = figure_text(appraisal.figure, measure, exact=appraisal.exact)
            words = setter.describe(seen, play)
            if appraisal is best:
                words = f"{words} (type {moves_text(play, count_runs=True)})"
            is_worse = appraisal.figure < best.figure - margin
            why = setter.why_better(seen, play, self.best).text if is_worse else ""
            return _Row(name, figure, f"{as_sentence(words)} {why}".strip())

        margin = 0 if all(each.exact for each in (best, *played)) else setter.margins(seen).as_good
        answer, trap = row("Best", self.best, best), row("Tempting", self.tempting.moves, tempting)
        if not moves or not setter.makes_a_choice(seen, moves):
            return Judgement(False, 0.0, "You stopped before the choice was made.", [trap, answer])
        loss = best.figure - played[0].figure
        if loss > margin:
            yours = row("Yours", moves, played[0])
            verdict = f"That gives up {_loss_text(best.figure, played[0].figure, measure)}."
            return Judgement(False, loss, verdict, [yours, answer])
        if moves == self.best:
            return Judgement(True, 0.0, "Right: that is the best play.", [trap, answer])
        yours = row("Yours", moves, played[0])
        return Judgement(True, 0.0, "Right: that is as good as the best play.", [trap, yours, answer])


def deserves_a_puzzle(game: Game, loss: float) -> bool:
    """Whether a mistake in this game is large enough."""
    return loss >= game.kind.puzzle_setter.margins(game.observe()).puzzle


def fresh_puzzle(game_name: str, seed: str, rules: Mapping[str, Any], level: Level | None = None) -> Puzzle:
    """The first one that the coach meets, in this seed's deal or else in deals whose seeds follow from it."""
    kind = find_game(game_name)
    rules = settle_rules(kind, rules)
    openings = _DEALS_FOR_AN_OPENING if zlib.crc32(seed.encode()) % 2 else 0
    for number in range(1, _MOST_DEALS + 1):
        deal = make_deal(kind, seed if number == 1 else f"{seed[:190]}-{number}", None, rules)
        most_moves = _MOVES_IN_AN_OPENING if number <= openings else MAX_MOVES
        if puzzle := _first_puzzle(Game(deal), level, most_moves):
            return puzzle
    wanted = f"{level} puzzle" if level else "puzzle"
    raise UndecidedError(f"no {wanted} turned up in {_MOST_DEALS} deals under these rules")


def _first_puzzle(game: Game, level: Level | None, most_moves: int) -> Puzzle | None:
    """The coach plays the game quickly, and thinks hard only where a natural play looks much worse."""
    setter, effort = game.kind.puzzle_setter, default_effort(game.kind)

    def suits(seen: Observation, best: list[str]) -> bool:
        return 0 < len(best) <= _LONGEST_PLAY and level in (None, setter.level_of(seen, best))

    while game.status == "playing" and game.move_count < most_moves:
        seen = game.observe()
        if not (likely_best := setter.best_play(seen, _EFFORT_TO_SIFT * effort)):
            break
        if suits(seen, likely_best):
            for trap in _likely_traps(setter, seen, likely_best, _EFFORT_TO_SIFT * effort):
                best = setter.best_play(seen, effort)
                if suits(seen, best) and (puzzle := puzzle_at(game, best, trap)):
                    return puzzle
        game.apply(likely_best)
    return None


def _likely_traps(setter: PuzzleSetter, seen: Observation, best: list[str], effort: float) -> list[list[str]]:
    # A play that takes longer than the best one tempts nobody.
    others = [
        play for play in setter.natural_plays(seen) if len(play) <= len(best) and play != best[: len(play)]
    ]
    if not others:
        return []
    ours, *theirs = setter.appraise(seen, [best, *others], effort)
    margins = setter.margins(seen)
    return [play for play, each in zip(others, theirs, strict=True) if _is_wide_gap(ours, each, margins)]


def _is_wide_gap(best: Appraisal, tempting: Appraisal, margins: Margins) -> bool:
    least = margins.puzzle if best.exact and tempting.exact else margins.estimated_puzzle
    return best.figure - tempting.figure >= least


def puzzle_at(game: Game, best: list[str], tempting: list[str]) -> Puzzle | None:
    """None unless the gap is sure to be wide enough."""
    setter, seen = game.kind.puzzle_setter, game.observe()
    ours, theirs = setter.appraise(seen, [best, tempting], default_effort(game.kind))
    if not _is_wide_gap(ours, theirs, setter.margins(seen)):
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
