"""One deal of a survey, solved or played by the bot. This is the part that runs on a worker."""

import time
from typing import Any, NamedTuple

from solitaire.coaching import play_by_hints
from solitaire.core.game import Game
from solitaire.core.protocol import GameKind, RuleValues
from solitaire.core.search import Budget
from solitaire.exchange import read_deal
from solitaire.games import make_deal
from solitaire.replay.model import Replay
from solitaire.replay.writer import render
from solitaire.solving import solve_within

from .results import SurveyedDeal

# A deal's row, and the text of its replay if one is wanted and there is one.
DealAndReplay = tuple[SurveyedDeal, str | None]


class Surveyor(NamedTuple):
    """Solves or plays each deal. `bot_effort` is None for the solver."""

    kind: GameKind
    rules: RuleValues
    budget: Budget
    bot_effort: float | None
    # False if the deals are named by their text, such as `pysol:1`.
    is_seeded: bool
    wants_replay: bool

    @property
    def player(self) -> str:
        return "solver" if self.bot_effort is None else "bot"

    def run_batch(self, names: list[str]) -> list[DealAndReplay]:
        return [self._run(name) for name in names]

    def _run(self, name: str) -> DealAndReplay:
        replay = self._dealt(name)
        game = replay.game
        started = time.perf_counter()
        figures = self._solve(game) if self.bot_effort is None else self._play(game, self.bot_effort)
        seconds = round(time.perf_counter() - started, 4)
        row = SurveyedDeal(seed=game.seed, deal=None if self.is_seeded else name, seconds=seconds, **figures)
        has_replay = self.wants_replay and (game.move_count or self.bot_effort is not None)
        return row, render(replay) if has_replay else None

    def _dealt(self, name: str) -> Replay:
        if self.is_seeded:
            return Replay(Game(make_deal(self.kind, name, None, self.rules)), player=self.player)
        imported = read_deal(self.kind, name)
        game = Game(make_deal(self.kind, None, imported.deck, self.rules))
        return Replay(game, player=self.player, source=imported.source)

    def _solve(self, game: Game) -> dict[str, Any]:
        solution = solve_within(game, self.budget, tidy=self.wants_replay)
        if self.wants_replay:
            game.apply(solution.moves)
        if solution.verdict is None:
            return {"score": solution.score, "nodes": solution.nodes}
        figures: dict[str, Any] = {"verdict": solution.verdict, "nodes": solution.nodes}
        if solution.goal != "win":
            move_count = None if solution.score is None else len(solution.moves)
            figures |= {"score": solution.score, "move_count": move_count}
            figures |= {"bound": solution.bound, "proven": solution.proven}
        return figures

    def _play(self, game: Game, effort: float) -> dict[str, Any]:
        play_by_hints(game, effort)
        return {"status": game.status, "score": game.score}
