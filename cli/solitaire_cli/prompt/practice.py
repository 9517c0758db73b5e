"""Putting puzzles to a player, one after another."""

from solitaire import SolitaireError, UsageError
from solitaire.core import guide
from solitaire.core.text import quote, shorten, without_comments
from solitaire.practice.puzzles import Attempt, judge
from solitaire.practice.queue import PosedPuzzle, PuzzleQueue

from .. import output
from ..reports.library import puzzles_text
from .console import Console, EnterAction, Frame, footer, help_page, joined_lines, notation, routine_action
from .lessons import walk

FINDING = "Finding a puzzle"
_TASK = "Find the best play. Move until a new card would show, or type done."
_GO_ON = "Go on: the choice is still ahead. To give up, type answer."
_WORDS = {
    "done": "end your play here, and see the best one",
    "answer": "give up, and see the best play",
    "undo": "take a move back, for free",
    "help": "how to type moves",
    "quit": "leave this puzzle for later",
}
_QUIT = ("quit", "q", "exit")


class Practice:
    def __init__(self, queue: PuzzleQueue, console: Console) -> None:
        self._queue, self._console, self._display = queue, console, console.display

    def run(self, posed: PosedPuzzle) -> None:
        """Until the player types quit. Raises `EOFError` if they leave the program."""
        while attempt := self._attempted(posed):
            verdict = self._verdict(posed, attempt)
            if not self._wants_another(posed, verdict):
                return
            with self._console.working(verdict, FINDING):
                posed = self._queue.next()

    def _wants_another(self, posed: PosedPuzzle, verdict: Frame) -> bool:
        puzzle = posed.puzzle
        while True:
            line = without_comments(self._console.ask(verdict)).strip().lower()
            if line in ("", "next", "puzzle"):
                return True
            if line in ("done", *_QUIT):
                return False
            refusal = ""
            if line not in ("w", "walk"):
                refusal = "this puzzle is over: type next or quit"
            elif _has_a_walk(posed):
                name, title, stops_at = "The best play", verdict.title, puzzle.ends_play
                walk(self._console, puzzle.game, puzzle.best, name=name, title=title, stops_at=stops_at)
            else:
                refusal = "the best play is a single move, so there is nothing to walk through"
            verdict = verdict._replace(is_board_new=not refusal, refusal=refusal)

    def _attempted(self, posed: PosedPuzzle) -> Attempt | None:
        attempt = Attempt(posed.puzzle)
        frame = self._frame(posed, attempt)
        frame = frame._replace(message=joined_lines(*posed.notes, frame.message))
        while True:
            line = without_comments(self._console.ask(frame)).strip().lower()
            if line in _QUIT:
                return None
            try:
                page = self._obey(attempt, line)
            except SolitaireError as error:
                frame = frame._replace(is_board_new=False, page="", refusal=_refusal(error, line))
                continue
            if attempt.is_over:
                return attempt
            frame = self._frame(posed, attempt)._replace(
                page=page, is_page_about_board=False, is_board_new=not page
            )
            if line == "done":
                frame = frame._replace(message=joined_lines(frame.message, _GO_ON))

    def _obey(self, attempt: Attempt, line: str) -> str:
        """Returns any page to show."""
        if line == "done":
            attempt.finish()
        elif line == "answer":
            attempt.give_up()
        elif line in ("undo", "u"):
            attempt.undo()
        elif line in ("help", "?"):
            return help_page(attempt.game, _WORDS, in_words=self._display.words)
        elif line in ("hint", "h", "why"):
            raise UsageError("a puzzle has no hints: answer shows the best play")
        elif not line and (enter := self._enter_action(attempt)):
            attempt.play(" ".join(enter.moves))
        elif line not in ("seen", "show"):
            game, is_person = attempt.game, self._console.is_for_person
            attempt.play(guide.as_meant(game, line) if is_person else game.position.in_notation(line))
        return ""

    def _enter_action(self, attempt: Attempt) -> EnterAction | None:
        """Enter never ends the play, since one press too many would be the answer."""
        action = routine_action(attempt.game, unicode=self._display.unicode)
        return None if action and attempt.puzzle.ends_play(attempt.moves, action.moves[0]) else action

    def _frame(self, posed: PosedPuzzle, attempt: Attempt) -> Frame:
        game, start, unicode = attempt.game, posed.puzzle.game, self._display.unicode
        so_far = guide.describe(game, since=start.move_count, unicode=unicode)
        moves = guide.typed_moves(game, unicode=unicode)
        return Frame(
            game,
            start,
            title=_title(posed),
            message=joined_lines(
                guide.seen(game, color=self._display.color, unicode=unicode),
                f"So far: {so_far}" if so_far else _TASK,
            ),
            footer=footer(self._enter_action(attempt), ("undo", "help", "done", "quit")),
            cheat_sheet=notation(game),
            complete=lambda typed: {} if typed.strip() else moves | _WORDS,
        )

    def _verdict(self, posed: PosedPuzzle, attempt: Attempt) -> Frame:
        puzzle, display = posed.puzzle, self._display
        with self._console.working(self._frame(posed, attempt), "Weighing your play"):
            judgement = judge(puzzle, attempt.moves)
        record = self._count_try(posed, is_right=judgement.is_right)
        has_walk = _has_a_walk(posed)
        prompt = (
            f"Type {'w to walk through the best play, ' if has_walk else ''}next for another puzzle, or quit."
        )
        return Frame(
            puzzle.game,
            title=_title(posed),
            message=joined_lines(
                judgement.text(color=display.color, unicode=display.unicode),
                record,
                "" if self._console.takes_single_keys else prompt,
            ),
            footer=["Enter: next puzzle", *(["w: walk through"] if has_walk else []), "quit"],
            keys={"w": "w"} if has_walk else {},
        )

    def _count_try(self, posed: PosedPuzzle, *, is_right: bool) -> str:
        """Returns what to say of the player's record."""
        game = posed.puzzle.game.name
        earlier_level = self._queue.level_in(game)
        if not self._queue.note_try(posed, is_right=is_right):
            return "You had seen the answer, so this try does not count."
        record, level = puzzles_text(self._queue.count()), self._queue.level_in(game)
        return record if level == earlier_level else f"{record} Your level is now {level}."


def _has_a_walk(posed: PosedPuzzle) -> bool:
    """The last move of a play is only told, so a walk through one move would show nothing."""
    return len(posed.puzzle.best) > 1


def _title(posed: PosedPuzzle) -> str:
    """The usual one would tell a dead end, which can depend on unseen cards."""
    kind, game = "Missed puzzle" if posed.was_missed else "Puzzle", posed.puzzle.game
    origin = f"your game {shorten(posed.file, 31)}" if posed.file else f"seed {shorten(game.seed or '', 31)}"
    return f"{kind} ({posed.puzzle.level}) from {origin}, move {game.move_count + 1}"


def _refusal(error: SolitaireError, line: str) -> str:
    if error.kind == "unreadable" and line.split()[0].isalpha():
        return f"{quote(line)} is no move: a puzzle takes moves, done, answer, undo, help and quit"
    return output.error_text(error)
