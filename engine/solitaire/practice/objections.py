"""The tutor's objection to a move, and a process that works objections out while the player thinks.

A thread would not do: the compiled searches hold the interpreter's lock, so typing would stutter.
"""

import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from solitaire.coaching import measure_of
from solitaire.core.errors import SolitaireError, StorageError
from solitaire.core.observation import Observation
from solitaire.core.review import cost_in_words
from solitaire.core.style import Style, cards_named_in


class Objection(NamedTuple):
    """`text` names the `cards`, and leaves the better move for the player to find."""

    move: str
    text: str
    cards: list[str]


def objection_to(seen: Observation, move: str) -> Objection | None:
    """None unless the review would call this legal move a mistake or a blunder."""
    game = seen.sample(0)
    mistake = game.kind.judge_move(seen, move)
    if mistake is None or mistake.grade == "inaccuracy":
        return None
    cost = cost_in_words(mistake.loss, measure_of(game))
    in_words = game.kind.describe_move(game.position, move, Style())
    text = f"{mistake.grade.capitalize()}: {move} ({in_words}) would cost {cost}. {mistake.warning}"
    return Objection(move, text, cards_named_in(text))


class BackgroundJudge:
    """One thread hands the moves to the process, one at a time. Those that wait can still be dropped."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._answers: dict[tuple[Observation, str], Future[Objection | None]] = {}
        self._process = _start_process()

    def begin(self, seen: Observation, moves: list[str]) -> None:
        """Start on these moves, in this order, and forget other positions."""
        self._drop_waiting()
        self._answers = {key: answer for key, answer in self._answers.items() if key[0] == seen}
        for move in moves:
            self._answer_for(seen, move)

    def objection_to(self, seen: Observation, move: str) -> Objection | None:
        """Waits for the answer, which goes ahead of all that have not begun."""
        self._drop_waiting()
        if self._process.poll() is not None:
            self.close()
            self._thread, self._answers, self._process = ThreadPoolExecutor(1), {}, _start_process()
        return self._answer_for(seen, move).result()

    def close(self) -> None:
        self._process.kill()
        self._thread.shutdown(cancel_futures=True)
        # This closes the pipes, and waits for the process to end.
        with suppress(OSError), self._process:
            pass

    def _drop_waiting(self) -> None:
        self._answers = {key: answer for key, answer in self._answers.items() if not answer.cancel()}

    def _answer_for(self, seen: Observation, move: str) -> Future[Objection | None]:
        if (seen, move) not in self._answers:
            self._answers[seen, move] = self._thread.submit(self._ask, seen, move)
        return self._answers[seen, move]

    def _ask(self, seen: Observation, move: str) -> Objection | None:
        questions, answers = self._process.stdin, self._process.stdout
        assert questions and answers
        try:
            pickle.dump((seen, move), questions)
            questions.flush()
            answer: Objection | SolitaireError | None = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._process.kill()
            self._process.wait()
            raise StorageError(
                "the tutor's process has ended: try the move again, or type tutor off"
            ) from None
        if isinstance(answer, SolitaireError):
            raise answer
        return answer


def _start_process() -> "subprocess.Popen[bytes]":
    """In a session of its own, Ctrl-C and Ctrl-Z don't reach it. -P keeps the current folder off its path."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def serve() -> None:
    """The process's work. It ends with an `EOFError` when its parent does, so it is never left behind."""
    while True:
        seen, move = pickle.load(sys.stdin.buffer)
        try:
            pickle.dump(objection_to(seen, move), sys.stdout.buffer)
        except SolitaireError as error:
            pickle.dump(error, sys.stdout.buffer)
        sys.stdout.buffer.flush()
