"""Puzzles: positions in which a natural play is much worse than the best one."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from solitaire.coaching import default_effort, measure_of
from solitaire.core.errors import UndecidedError
from solitaire.core.game import Game
from solitaire.core.observation import Observation
from solitaire.core.protocol import MAX_MOVES
from solitaire.core.puzzle_setter import Appraisal, Level, Margins
from solitaire.core.results import Result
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


@dataclass(frozen=True)
class Puzzle(Result):
    """`replay` is the game so far, as a file's text. The figure is that of the `best` play.

    `kind` is the kind of mistake that the `tempting` play makes.
    """

    replay: str
    best: list[str]
    win_chance: float | None
    expected_score: float | None
    tempting: Play
    level: Level = field(init=False)
    kind: str = field(init=False)

    def __post_init__(self) -> None:
        """Raises a `SolitaireError` or `ValueError` for a play that can't be made."""
        setter, seen = self.game.kind.puzzle_setter, self.game.observe()
        for moves in (self.best, self.tempting.moves):
            if not moves or seen.sample(0).apply(moves) != moves:
                raise ValueError("a play is a list of canonical moves")
        object.__setattr__(self, "level", setter.level_of(seen, self.best))
        object.__setattr__(self, "kind", setter.why_better(seen, self.tempting.moves, self.best).kind)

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


def puzzle_at(game: Game, best: list[str], tempting: list[str], margins: Margins) -> Puzzle | None:
    """None unless the gap is sure to be wide enough."""
    ours, theirs = game.kind.puzzle_setter.appraise(
        game.observe(), [best, tempting], default_effort(game.kind)
    )
    if not _is_wide_gap(ours, theirs, margins):
        return None

    def figures(appraisal: Appraisal) -> tuple[float | None, float | None]:
        return (appraisal.figure, None) if measure_of(game) == "win_chance" else (None, appraisal.figure)

    return Puzzle(render(Replay(game)), best, *figures(ours), Play(tempting, *figures(theirs)))


def _is_wide_gap(best: Appraisal, tempting: Appraisal, margins: Margins) -> bool:
    least = margins.puzzle if best.exact and tempting.exact else margins.estimated_puzzle
    return best.figure - tempting.figure >= least


def review_objects_to(seen: Observation, moves: list[str]) -> bool:
    """Whether a review would grade any move of this play."""
    game = seen.sample(0)
    for move in moves:
        if game.kind.judge_move(game.observe(), move):
            return True
        game.apply(move)
    return False


def fresh_puzzle(
    game_name: str, seed: str, rules: Mapping[str, Any], level: Level | None = None, kind: str | None = None
) -> Puzzle:
    """The first one that the coach meets, in this seed's deal or else in deals whose seeds follow from it."""
    game_kind = find_game(game_name)
    rules = settle_rules(game_kind, rules)
    openings = _DEALS_FOR_AN_OPENING if zlib.crc32(seed.encode()) % 2 and not kind else 0
    for number in range(1, _MOST_DEALS + 1):
        deal = make_deal(game_kind, seed if number == 1 else f"{seed[:190]}-{number}", None, rules)
        most_moves = _MOVES_IN_AN_OPENING if number <= openings else MAX_MOVES
        if puzzle := _DealSearch(Game(deal), level, kind).first_puzzle(most_moves):
            return puzzle
    wanted = " ".join(filter(None, [level, kind, "puzzle"]))
    raise UndecidedError(f"no {wanted} turned up in {_MOST_DEALS} deals under these rules")


class _DealSearch:
    """The coach plays a deal quickly, and thinks hard only where a natural play looks much worse."""

    def __init__(self, game: Game, level: Level | None, kind: str | None) -> None:
        self._game, self._level, self._kind = game, level, kind
        self._setter, self._effort = game.kind.puzzle_setter, default_effort(game.kind)
        margins = self._setter.margins(game.observe())
        self._margins = margins.for_one_kind() if kind else margins

    def first_puzzle(self, most_moves: int) -> Puzzle | None:
        game = self._game
        while game.status == "playing" and game.move_count < most_moves:
            seen = game.observe()
            if not (likely_best := self._setter.best_play(seen, _EFFORT_TO_SIFT * self._effort)):
                break
            for trap in self._likely_traps(seen, likely_best):
                if puzzle := self._confirmed(seen, trap):
                    return puzzle
            # Some kinds of mistake are made only in the middle of a play.
            game.apply(likely_best[:1] if self._kind else likely_best)
        return None

    def _suits(self, seen: Observation, best: list[str]) -> bool:
        return 0 < len(best) <= _LONGEST_PLAY and self._level in (None, self._setter.level_of(seen, best))

    def _likely_traps(self, seen: Observation, best: list[str]) -> list[list[str]]:
        others = self._rivals(seen, best) if self._suits(seen, best) else []
        if not others:
            return []
        ours, *theirs = self._setter.appraise(seen, [best, *others], _EFFORT_TO_SIFT * self._effort)
        appraised = zip(others, theirs, strict=True)
        return [play for play, each in appraised if _is_wide_gap(ours, each, self._margins)]

    def _rivals(self, seen: Observation, best: list[str]) -> list[list[str]]:
        setter = self._setter
        if not self._kind:
            # A play that takes longer than the best one tempts nobody.
            plays = setter.natural_plays(seen)
            return [play for play in plays if len(play) <= len(best) and play != best[: len(play)]]
        # A player who makes this kind of mistake is tempted by it, be it natural or not.
        plays = [[move] for move in seen.legal if move != best[0] and setter.makes_a_choice(seen, [move])]
        return [play for play in plays if setter.why_better(seen, play, best).kind == self._kind]

    def _confirmed(self, seen: Observation, trap: list[str]) -> Puzzle | None:
        best = self._setter.best_play(seen, self._effort)
        puzzle = puzzle_at(self._game, best, trap, self._margins) if self._suits(seen, best) else None
        if puzzle and self._kind and not (puzzle.kind == self._kind and review_objects_to(seen, trap)):
            return None
        return puzzle
