"""One deal of a survey, solved or played by the bot, and its replay."""

import os
import re
import time
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple

import solitaire
from solitaire.core.game import Game
from solitaire.core.protocol import RuleValues
from solitaire.core.search import Budget
from solitaire.replay import storage
from solitaire.replay.model import Replay
from solitaire.replay.writer import render
from solitaire.services.coaching import play_by_hints
from solitaire.services.solving import solve_within

from ..library import file_word

Row = dict[str, Any]


class Trial(NamedTuple):
    """`effort` is the bot's, or None for the solver."""

    game: str
    rules: RuleValues
    budget: Budget
    effort: float | None
    wants_replay: bool

    def run(self, seed: str) -> tuple[Row, str | None]:
        """The deal's row, and the text of its replay if one is wanted and there is one."""
        game = solitaire.deal(self.game, seed, deck=None, **self.rules)
        started = time.perf_counter()
        outcome = self._solve(game) if self.effort is None else self._play(game, self.effort)
        row = {"seed": seed, **outcome, "seconds": round(time.perf_counter() - started, 4)}
        has_replay = self.wants_replay and (game.move_count or self.effort is not None)
        return row, render(Replay(game, player=self.player)) if has_replay else None

    @property
    def player(self) -> str:
        return "solver" if self.effort is None else "bot"

    def save(self, seed: str, text: str, folder: str) -> None:
        """Never over another game: a name that is taken gets a number."""
        is_plain = re.fullmatch("[a-z0-9]{1,30}", seed)
        word = seed if is_plain else f"{file_word(seed)}-{sha256(seed.encode()).hexdigest()[:8]}"
        stem, data = os.path.join(folder, f"{self.player}-{self.game}-{word}"), text.encode()
        with storage.locked(stem):
            for number in count(1):
                path = f"{stem}.yaml" if number == 1 else f"{stem}.{number}.yaml"
                if not os.path.lexists(path):
                    storage.replace(path, data)
                if os.path.isfile(path) and storage.read_bytes(path) == data:
                    return

    def _solve(self, game: Game) -> Row:
        solution = solve_within(game, self.budget, tidy=self.wants_replay)
        if self.wants_replay:
            game.apply(" ".join(solution.moves))
        outcome = {"score": solution.score} if solution.verdict is None else {"verdict": solution.verdict}
        return {**outcome, "nodes": solution.nodes}

    def _play(self, game: Game, effort: float) -> Row:
        play_by_hints(game, effort)
        return {"status": game.status, "score": game.score}
