"""Teaching on the board: a review, a page at a time, and a walk through a better line of moves."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from solitaire import Analysis, Game, NamesNeededError
from solitaire.core import guide
from solitaire.core.cards import without_names
from solitaire.core.text import quote

from .console import Console, Frame, joined_lines
from .words import split_line

_STEPS = {"": 1, "w": 1, "b": -1}
_KEYS = {"right": "", " ": "", "w": "", "left": "b", "b": "b", "escape": "q", "q": "q"}
_NOT_MADE = "That move is not made on the board, so that no new card shows."


class _Page(NamedTuple):
    """`better` could have been played on the frame's board."""

    frame: Frame
    better: Sequence[str] = ()


class _Step(NamedTuple):
    """One move, or a run of turns. `after` is `before` if the move is only told."""

    before: Game
    after: Game
    words: str


def show_review(console: Console, game: Game, review: Analysis, *, is_whole: bool, about_help: str) -> str:
    """Each text stands beside the board that it is about. Returns the next line for the game to obey."""
    pages = _lessons(game, review, about_help) + (_rest_of(game, review, about_help) if is_whole else [])
    at, refusal = 0, ""
    while at < len(pages):
        frame, better = pages[at]
        onward = "Enter: next page" if at + 1 < len(pages) else "Enter: back to the game"
        words = ([] if is_whole else ["analyze all"]) + (["walk", "retry"] if better else [])
        frame = frame._replace(
            title=f"Review, {at + 1} of {len(pages)}: {frame.title}",
            refusal=refusal,
            footer=[onward, *words, "Esc: back"],
            keys={"escape": "show", "right": "", "left": "b"},
        )
        line, refusal = console.ask(frame).strip(), ""
        if line.lower() in ("", "b"):
            at = max(at + _STEPS[line.lower()], 0)
        elif line.lower() in ("w", "walk") and better:
            walk(console, frame.game, better, name="The better play")
        elif line.lower() == "retry" and better:
            return f"retry {frame.game.move_count + 1}"
        elif split_line(line)[0]:
            return line
        else:
            # It would be played in the game, which is not the board on show.
            refusal = "no move is made in a review: type retry to play, or press Esc to leave"
    return "show"


def _lessons(game: Game, review: Analysis, about_help: str) -> list[_Page]:
    pages: list[_Page] = []
    for lesson in review.lessons(unicode=True):
        summary = [] if pages else [*review.summary(unicode=True), about_help]
        text = joined_lines(*lesson.paragraphs(), *lesson.off_board, *summary)
        frame = Frame(game.at(lesson.move - 1), warned=lesson.cards, title=f"before move {lesson.move}")
        pages.append(_Page(frame._replace(page=text), lesson.better))
    return pages


def _rest_of(game: Game, review: Analysis, about_help: str) -> list[_Page]:
    """The moves that no lesson has told in full, and then the game's luck and hindsight."""
    told = {lesson.move for lesson in review.lessons()}
    stuck_after, stuck = review.stuck_cards()
    pages = []
    for remark in review.remarks(unicode=True):
        if remark.move not in told or remark.hindsight:
            frame = Frame(
                game.at(remark.move - 1),
                stuck=stuck if remark.move == stuck_after else (),
                title=f"before move {remark.move}",
                page=joined_lines(
                    f"Move {remark.move} ({remark.grade or remark.kind}): {remark.text}",
                    remark.hindsight_text,
                ),
            )
            pages.append(_Page(frame, remark.better or remark.hindsight))
    swings = [f"Luck at move {swing.move}: {swing.text}" for swing in review.swings(unicode=True)]
    text = joined_lines(
        *review.overview(unicode=True), *swings, *review.looking_back(unicode=True), about_help
    )
    if any(remark.move == stuck_after for remark in review.remarks()):
        stuck = []
    # Cards that no remark has explained are explained here, so the board has to show them.
    board = game.at(stuck_after) if stuck else game
    return [*pages, _Page(Frame(board, stuck=stuck, title="luck and hindsight", page=text))]


def walk(
    console: Console,
    start: Game,
    moves: Sequence[str],
    *,
    name: str,
    title: str = "",
    show_hidden: bool = False,
    stops_at: Callable[[list[str], str], bool] = lambda _made, _move: False,
) -> bool:
    """Show the moves step by step, under their `name`. False if the person left before the end.

    `stops_at` gets the moves made and the next one. A move for which it is true is told but not made, and
    so is one that would show a card that nobody has named.
    """
    steps = _steps(start, moves, stops_at, unicode=console.display.unicode)
    at, refusal = 0, ""
    while at < len(steps):
        before, after, words = steps[at]
        onward = "next step" if at + 1 < len(steps) else "end the walk"
        typed_help = f"Enter: {onward}, b: back, q: leave> "
        frame = Frame(
            after,
            before,
            show_hidden=show_hidden,
            title=title,
            is_board_new=not refusal,
            message=joined_lines(f"{name}, step {at + 1} of {len(steps)}", words),
            refusal=refusal,
            question="> " if console.takes_single_keys else typed_help,
            footer=[f"Enter: {onward}", "Arrows: step", "b: back", "q: leave the walk"],
            keys=_KEYS,
        )
        answer = console.ask(frame).strip().lower()
        if answer in ("q", "quit"):
            return False
        refusal = "" if answer in _STEPS else f"{quote(answer)} is none of w, b and q"
        at = max(at + _STEPS.get(answer, 0), 0)
    return True


def _steps(
    start: Game, moves: Sequence[str], stops_at: Callable[[list[str], str], bool], *, unicode: bool
) -> list[_Step]:
    steps: list[_Step] = []
    game = start
    for move in map(without_names, moves):
        after = game.copy()
        with suppress(NamesNeededError):
            if not stops_at(game.moves[start.move_count :], move):
                after.apply(move)
        if after.move_count == game.move_count:
            words = f"{move}: {guide.typed_moves(game, unicode=unicode)[move]}"
            return [*steps, _Step(game, game, joined_lines(words, _NOT_MADE))]
        is_another_turn = steps and move == game.moves[-1] == game.position.routine_move()
        before = steps.pop().before if is_another_turn else game
        steps.append(_Step(before, after, guide.describe(after, since=before.move_count, unicode=unicode)))
        game = after
    return steps
