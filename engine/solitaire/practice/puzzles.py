"""Puzzles, in which a natural play is much worse than the best one, and a player's try at them."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, islice, takewhile
from time import thread_time
from typing import Any, NamedTuple

from solitaire.coaching import default_effort, measure_of
from solitaire.core.advice import Measure, figure_text
from solitaire.core.cards import WORD, without_names
from solitaire.core.errors import IllegalMoveError, UndecidedError
from solitaire.core.game import Game
from solitaire.core.observation import Observation
from solitaire.core.protocol import MAX_MOVES, GameKind
from solitaire.core.puzzle_setter import Appraisal, Level, Margins
from solitaire.core.results import Result
from solitaire.core.review import cost_in_words
from solitaire.core.style import Style, as_sentence, moves_text, wrapped
from solitaire.games import find_game, make_deal, settle_rules
from solitaire.replay.files import read_replay
from solitaire.replay.model import Replay
from solitaire.replay.writer import render

# A fresh deal is played, and its positions sifted, with this share of the default effort.
_EFFORT_TO_SIFT = 0.05
# A trap of one kind has a narrower gap, so it must survive a sifting at each of these shares.
_EFFORTS_FOR_A_KIND = (_EFFORT_TO_SIFT, 0.2, 1)
# In so many deals, such a trap must be twice as bad as it has to be. Rare kinds seldom are.
_DEALS_FOR_A_CLEAR_CASE = 10
_SECONDS_FOR_A_KIND = 20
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
    """The first one that turns up, in this seed's deal or else in deals whose seeds follow from it."""
    games = _games_from(find_game(game_name), seed, rules)
    wanted = " ".join(filter(None, [level, kind, "puzzle"]))
    if kind:
        deadline = thread_time() + _SECONDS_FOR_A_KIND
        for tried, game in enumerate(takewhile(lambda _: thread_time() < deadline, games)):
            if puzzle := _first_of_kind(game, level, kind, is_choosy=tried < _DEALS_FOR_A_CLEAR_CASE):
                return puzzle
        advice = "leave out --level" if level else "try again, or under other rules"
        raise UndecidedError(f"no {wanted} turned up in {_SECONDS_FOR_A_KIND} seconds: {advice}")
    openings = _DEALS_FOR_AN_OPENING if zlib.crc32(seed.encode()) % 2 else 0
    for tried, game in enumerate(islice(games, _MOST_DEALS)):
        if puzzle := _first_puzzle(game, level, _MOVES_IN_AN_OPENING if tried < openings else MAX_MOVES):
            return puzzle
    raise UndecidedError(f"no {wanted} turned up in {_MOST_DEALS} deals under these rules")


def _games_from(kind: GameKind, seed: str, rules: Mapping[str, Any]) -> Iterator[Game]:
    rules = settle_rules(kind, rules)
    for number in count(1):
        yield Game(make_deal(kind, seed if number == 1 else f"{seed[:190]}-{number}", None, rules))


def _first_puzzle(game: Game, level: Level | None, most_moves: int) -> Puzzle | None:
    """The coach plays the game quickly, and thinks hard only where a natural play looks much worse."""
    setter, effort = game.kind.puzzle_setter, default_effort(game.kind)
    margins = setter.margins(game.observe())
    while game.status == "playing" and game.move_count < most_moves:
        seen = game.observe()
        if not (likely_best := setter.best_play(seen, _EFFORT_TO_SIFT * effort)):
            break
        natural = setter.natural_plays(seen) if _suits(game, likely_best, level) else []
        # A play that takes longer than the best one tempts nobody.
        plays = [
            play for play in natural if len(play) <= len(likely_best) and play != likely_best[: len(play)]
        ]
        for trap in _far_behind(game, likely_best, plays, margins, _EFFORT_TO_SIFT):
            best = setter.best_play(seen, effort)
            if _suits(game, best, level) and (puzzle := puzzle_at(game, best, trap, margins)):
                return puzzle
        game.apply(likely_best)
    return None


def _first_of_kind(game: Game, level: Level | None, kind: str, *, is_choosy: bool) -> Puzzle | None:
    """A careless player meets far more chances to err than the coach does, and is far quicker."""
    setter, effort = game.kind.puzzle_setter, default_effort(game.kind)
    margins = setter.margins(game.observe()).for_one_kind(2 if is_choosy else 1)
    for moves in setter.chances_to_err(game, kind):
        seen, traps = game.observe(), [[move] for move in moves]
        for share in _EFFORTS_FOR_A_KIND:
            best = setter.best_play(seen, share * effort) if traps else []
            traps = [trap for trap in traps if _suits(game, best, level) and trap != best[:1]]
            traps = [trap for trap in traps if setter.why_better(seen, trap, best).kind == kind]
            traps = _far_behind(game, best, traps, margins, share)
        for trap in traps:
            if review_objects_to(seen, trap):
                return puzzle_at(game, best, trap, margins)
    return None


def _suits(game: Game, best: list[str], level: Level | None) -> bool:
    if not 0 < len(best) <= _LONGEST_PLAY:
        return False
    return level is None or level == game.kind.puzzle_setter.level_of(game.observe(), best)


def _far_behind(
    game: Game, best: list[str], plays: list[list[str]], margins: Margins, share_of_effort: float
) -> list[list[str]]:
    """Those of the plays that are worse than the best by the margin of a puzzle."""
    if not plays:
        return []
    effort = share_of_effort * default_effort(game.kind)
    ours, *theirs = game.kind.puzzle_setter.appraise(game.observe(), [best, *plays], effort)
    return [play for play, each in zip(plays, theirs, strict=True) if _is_wide_gap(ours, each, margins)]


# A try at a puzzle, and its judgement. No card is shown that the puzzle's player had not seen.


class Attempt:
    """Once it `is_over`, `moves` may end with one that `game` lacks, since that would show a new card."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.game = puzzle, puzzle.game.copy()
        self.moves: list[str] = []
        self.is_over = False

    def play(self, line: str) -> None:
        """Make all of the line's moves or none. Words after the move that ends the play are not read."""
        game, moves = self.game.copy(), self.moves.copy()
        for word in WORD.findall(line):
            # A sample has made-up cards in the unseen places. Real ones would have to be named.
            for move in game.observe().sample(0).apply(without_names(word)):
                if self.puzzle.ends_play(moves, move):
                    self.game, self.moves, self.is_over = game, [*moves, move], True
                    return
                moves += game.apply(move)
        self.game, self.moves, self.is_over = game, moves, game.status == "won"

    def undo(self) -> None:
        if not self.moves:
            raise IllegalMoveError("there is nothing to take back: this is the puzzle's position")
        self.moves.pop()
        self.game = self.game.at(self.game.move_count - 1)

    def finish(self) -> None:
        """End the play here, unless its moves have only put the choice off. With no moves, give up."""
        start, tempting = self.puzzle.game, self.puzzle.tempting.moves
        if self.moves in ([], self.puzzle.best, tempting):
            self.is_over = True
        elif self.moves != tempting[: len(self.moves)]:
            self.is_over = start.kind.puzzle_setter.makes_a_choice(start.observe(), self.moves)

    def give_up(self) -> None:
        self.game, self.moves, self.is_over = self.puzzle.game.copy(), [], True


class Row(NamedTuple):
    """One play in a judgement."""

    name: str
    figure: str
    words: str


@dataclass(frozen=True)
class Judgement:
    """The worse play comes first in `rows`, since the reason beside it is the idea of the puzzle."""

    is_right: bool
    verdict: str
    rows: list[Row]

    def text(self, *, color: bool = False, unicode: bool = False) -> str:
        style = Style(color, unicode)
        names, figures = (max(len(row[column]) for row in self.rows) for column in (0, 1))
        rows = (
            wrapped(row.words, style, f"{row.name:<{names}}  {row.figure:>{figures}}  ") for row in self.rows
        )
        return "\n".join([self.verdict, *rows])


def judge(puzzle: Puzzle, moves: list[str]) -> Judgement:
    """A play is right if it is about as good as the best, or if a review would let all its moves pass."""
    game = puzzle.game
    setter, seen, measure = game.kind.puzzle_setter, game.observe(), measure_of(game)
    plays = [puzzle.best, puzzle.tempting.moves, moves or puzzle.best]
    best, tempting, played = setter.appraise(seen, plays, default_effort(game.kind))

    def is_worse(appraisal: Appraisal) -> bool:
        return best.figure - appraisal.figure > setter.margins(seen).as_good

    def row(name: str, play: list[str], appraisal: Appraisal) -> Row:
        words = setter.describe(seen, play)
        if appraisal is best:
            words = f"{words} (type {moves_text(play, count_runs=True)})"
        why = setter.why_better(seen, play, puzzle.best).text if is_worse(appraisal) else ""
        figure = figure_text(appraisal.figure, measure, exact=appraisal.exact)
        return Row(name, figure, f"{as_sentence(words)} {why}".strip())

    answer, trap = row("Best", puzzle.best, best), row("Tempting", puzzle.tempting.moves, tempting)
    if not moves:
        return Judgement(False, "You gave up. This is the answer.", [trap, answer])
    if moves == puzzle.best:
        return Judgement(True, "Right: that is the best play.", [trap, answer])
    yours = row("Yours", moves, played)
    if not is_worse(played):
        return Judgement(True, "Right: that is about as good as the best play.", [trap, yours, answer])
    if not review_objects_to(seen, moves):
        return Judgement(
            True, "Right: a review would let that pass, though it is not the best.", [yours, answer]
        )
    loss = _loss_text(best.figure, played.figure, measure)
    return Judgement(False, f"That gives up {loss}.", [yours, answer])


def _loss_text(best: float, played: float, measure: Measure) -> str:
    """It is the difference of the two figures as they are printed."""
    if measure == "win_chance":
        return cost_in_words((round(100 * best) - round(100 * played)) / 100, measure)
    return f"{round(best, 2) - round(played, 2):.2f} points of your expected score"
