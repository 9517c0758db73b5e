"""The commands that look back at a recorded game."""

import math
import os
import sys
import time
from collections.abc import Iterator
from typing import Annotated

import typer

import solitaire
from solitaire import Game, Replay, SolitaireError, UsageError
from solitaire.core.cards import without_names
from solitaire.core.game import latest_adjustments_in_words, steps
from solitaire.core.text import text_width
from solitaire.library.assistance import note_watching
from solitaire.library.game_files import chosen_file, is_library_file
from solitaire.replay.files import load_to_watch
from solitaire.replay.model import failure_of
from solitaire.replay.storage import input_lines

from .. import options, output, prompt
from ..display import Display, display_for
from ..options import count, flag, seconds, value
from ..reports.ci_formats import command_line
from ..reports.destination import Destination

# A review fits a screen of this size.
_SCREEN_COLUMNS, _SCREEN_ROWS = 80, 24


def replay(
    file: options.ReplayFile = None,
    at: Annotated[int | None, count("Only the board after move N.", least=0)] = None,
    step: Annotated[bool, flag("--step", "Step through it, move by move.")] = False,
    delay: Annotated[float | None, seconds("Seconds between boards.")] = None,
    svg: Annotated[str | None, value("FILE", "Draw the last board, or that of --at, as a picture.")] = None,
    html: Annotated[str | None, value("FILE", "Write a web page that plays the game back.")] = None,
    review: Annotated[
        bool, flag("--review", "Add the chances and the mistakes to the page of --html.")
    ] = False,
    force: Annotated[bool, flag("--force", "Let --svg or --html replace any file but a replay.")] = False,
    document: options.Document = None,
    show_hidden: options.Open = False,
    *,
    look: options.Look,
) -> None:
    """Watch a recorded game, or make a picture or web page of it.

    A replay that fails is shown as far as its moves are legal.

    \b
    Examples:
      solitaire replay game.yaml --delay 0.5
      solitaire replay game.yaml --at 30 --svg board.svg
      solitaire replay game.yaml --html game.html --review
    """
    if look.as_json and step:
        raise UsageError("--step is for boards: it can't be used with --json")
    if review and html is None:
        raise UsageError("--review is for a page: add --html FILE, or use 'solitaire analyze'")
    path = chosen_file(file)
    recorded = load_to_watch(path, document=document)
    failure = failure_of(recorded)
    if at is not None and failure and failure.kind != "claim" and at > recorded.game.move_count:
        at = recorded.game.move_count
        output.note(f"note: the legal moves end sooner, so this is --at {at}.")
    game = recorded.game.in_hindsight() if show_hidden else recorded.game
    display = display_for(look, show_hidden=show_hidden, in_library=file is None)
    if html is None and show_hidden:
        output.announce_look(recorded.game)
    elif html is None:
        note_watching(recorded.game if at is None or step else recorded.game.at(at))
    if svg is not None or html is not None:
        paths = {form: name for form, name in (("svg", svg), ("html", html)) if name is not None}
        files = _picture_files(paths, path, as_json=look.as_json, force=force)
        shown = game if at is None else game.at(at)
        _write_pictures(files, recorded, at=at, show_hidden=show_hidden, review=review)
        if look.as_json:
            output.emit(display.state(shown, path) | paths | output.error_key(failure))
        elif names := [output.path_text(name) for name in paths.values() if name != "-"]:
            output.note(f"Wrote {' and '.join(names)}.")
    elif step and prompt.can_redraw() and not display.words:
        prompt.step_through(recorded, display, at=at or 0)
    elif at is not None:
        if look.as_json:
            output.emit(display.state(game.at(at), path) | output.error_key(failure))
        else:
            display.show(game.at(at), path)
        _explain_unknown_cards(game, display)
    elif look.as_json:
        _print_steps(game, recorded.game.moves, display, path, failure)
    else:
        _explain_unknown_cards(game, display)
        _show_boards(game, recorded.game.moves, display, step, delay or 0)
    if failure:
        output.report_error(failure, as_json=False)
        raise typer.Exit(output.FAILED)


def _picture_files(
    paths: dict[str, str], replay_path: str, *, as_json: bool, force: bool
) -> dict[str, Destination]:
    """The keys are "svg", "html" or both."""
    from solitaire.pictures.page import check_replaceable

    if len({os.path.realpath(path) for path in paths.values()}) < len(paths):
        raise UsageError("--svg and --html can't write to the same place")
    files = {
        form: Destination(f"--{form}", path, inputs=[replay_path], as_json=as_json)
        for form, path in paths.items()
    }
    for file in files.values():
        if file.replaces_file and not force:
            check_replaceable(file.path)
    return files


def _write_pictures(
    files: dict[str, Destination], recorded: Replay, *, at: int | None, show_hidden: bool, review: bool
) -> None:
    """Everything is drawn first, so a refusal leaves no file behind."""
    from solitaire import pictures

    texts = {}
    if "svg" in files:
        texts["svg"] = pictures.svg(recorded.game, at=at, show_hidden=show_hidden)
    if "html" in files:
        if review:
            output.warn_if_slow(recorded.game.name)
        with output.ProgressBar("steps", is_wanted=review) as progress:
            texts["html"] = pictures.html(recorded, review=review, progress=progress.advance)
        # Every page has a button for the hidden cards.
        output.announce_look(recorded.game)
    for form, text in texts.items():
        files[form].write(text)


def _explain_unknown_cards(game: Game, display: Display) -> None:
    if display.show_hidden and game.has_unknown_cards and not (display.as_json or display.words):
        output.say("XX is a card that is not known.")


def _steps(game: Game, written: list[str]) -> Iterator[tuple[str | None, Game]]:
    """The deal, then each move as `written` with the game after it. The one game object moves on.

    In hindsight, the game's own moves lack the names that were given at the table.
    """
    for written_move, (_, current) in zip([None, *written], steps(game), strict=True):
        yield written_move, current


def _print_steps(
    game: Game, written: list[str], display: Display, path: str, failure: SolitaireError | None
) -> None:
    printed = output.JsonInParts("steps")
    try:
        for move, current in _steps(game, written):
            printed.add(display.state(current, path) | {"move": move})
    except KeyboardInterrupt:
        printed.finish(output.error_key(output.StoppedByUser()))
        raise
    printed.finish(output.error_key(failure))


def _show_boards(game: Game, written: list[str], display: Display, is_stepping: bool, delay: float) -> None:
    earlier = None
    for move, current in _steps(game, written):
        if move:
            if is_stepping and _wants_to_stop():
                return
            time.sleep(delay)
        if move and display.words:
            # The board tells of the cards that a move named at the table.
            move = without_names(move)
        heading = f"\nMove {current.move_count} of {game.move_count}: {move}" if move else "The deal"
        if adjustments := latest_adjustments_in_words(current):
            heading += f" ({adjustments})"
        output.say(f"{heading}\n{display.board(current, since=earlier)}")
        earlier = current.copy() if display.words else None
    if game.status != "playing":
        output.say(game.ending())


def _wants_to_stop() -> bool:
    if sys.stdin.isatty():
        output.note("Enter for the next move, q to stop: ", end="")
    answer = next(input_lines(), "")
    return answer.strip().lower() in ("q", "quit") or (not answer and sys.stdin.isatty())


def analyze(
    file: options.ReplayFile = None,
    document: options.Document = None,
    full: Annotated[
        bool, flag("--all", "Give every mistake, the swings of luck, and the look back.")
    ] = False,
    timeout: Annotated[
        float | None, seconds("Seconds for each search with every card known. Default: 2 for them all.")
    ] = None,
    max_nodes: options.MaxNodes = None,
    max_memory: options.MaxMemory = None,
    *,
    look: options.Look,
) -> None:
    """Review a game: the one lesson that it teaches best.

    Each move is judged by what you had seen when you made it.

    \b
    Examples:
      solitaire analyze game.yaml
      solitaire analyze game.yaml --all
    """
    from solitaire.library import reviews

    path = chosen_file(file)
    game = solitaire.load(path, document=document).game
    display = display_for(look, in_library=file is None)
    output.warn_if_slow(game.name)
    with output.ProgressBar("steps") as progress:
        analysis = solitaire.analyze(
            game, timeout=timeout, max_nodes=max_nodes, max_memory=max_memory, progress=progress.advance
        )
    output.announce_look(game)
    # With SOLITAIRE_FILE, a command keeps no cache.
    if is_library_file(path) and path != os.environ.get("SOLITAIRE_FILE"):
        reviews.remember(game, analysis)
    if look.as_json:
        output.emit(analysis.to_dict())
    else:
        next_steps = _next_steps(analysis, path, document)
        # A long command takes more than one row, and the shell's prompt takes the last.
        height = _SCREEN_ROWS - 1 - sum(math.ceil(text_width(line) / _SCREEN_COLUMNS) for line in next_steps)
        text = analysis.text(
            color=display.color, unicode=display.unicode, words=display.words, full=full, height=height
        )
        output.say("\n".join([text, *([""] if full and next_steps else []), *next_steps]))
    if not analysis.is_complete:
        raise typer.Exit(output.UNDECIDED)


def _next_steps(analysis: "solitaire.Analysis", path: str, document: int | None) -> list[str]:
    if not (lessons := analysis.lessons()):
        return []
    lesson = lessons[0]
    practice = [f"To practise this: {lesson.practice}"] if lesson.practice else []
    return [*practice, f"To try move {lesson.move} again:", _retry_command(path, document, lesson.move - 1)]


def _retry_command(path: str, document: int | None, move_count: int) -> str:
    # Standard input can't be read a second time, so the player has to name a file.
    words = ["play", "--from", "FILE" if path == "-" else path, "--at", str(move_count)]
    if document is not None:
        words += ["--document", str(document)]
    return command_line(*words)
