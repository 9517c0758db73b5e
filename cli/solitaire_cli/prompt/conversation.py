"""Playing with a person: what Enter does, and what is said under the board after each line."""

import io
from contextlib import nullcontext, redirect_stderr, suppress
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from solitaire import Game, Hint, NamesNeededError, Observation, SolitaireError
from solitaire.core.text import quote
from solitaire.replay.errors import WouldReplaceError
from solitaire.services.dealing.daily import daily_result
from solitaire.services.library.saved_game import FileChangedError, SavedGame
from solitaire.services.playing import catalog, guide
from solitaire.services.playing.guide import ending

from ..terminal import output
from . import ending as endings
from .completion import choices_after
from .console import Console, Frame
from .naming import obey_with_names
from .session import Session
from .stepper import Stepper
from .words import AT_THE_TABLE, WORDS, Reply, obey, split_line

_COUNTED_AS_HINT = "The game is still in play, so that counts as a hint."
_USUAL_TIP = "Tab: list moves"
_FOOTER_WIDTH = 78


class Offer(NamedTuple):
    """What Enter alone would play. `tip` stands beside it in the footer."""

    moves: list[str]
    meaning: str
    tip: str = _USUAL_TIP


class Conversation:
    def __init__(self, session: Session, console: Console) -> None:
        self._session, self._console, self._unicode = session, console, session.display.unicode
        # The number of moves before the last line of moves, and what the player knew after it.
        self._last_line_start = 0
        self._after_last_line: Observation | None = None
        # The report of the last ending, under the position that it is about.
        self._reports: dict[Observation, str] = {}
        # The latest result of each daily deal, under its first line, which names the day and the rules.
        self._daily_results: dict[str, str] = {}

    def run(self, *, is_retry: bool = False) -> None:
        frame: Frame | None = self._retry_frame() if is_retry else self._first_frame()
        with suppress(EOFError, KeyboardInterrupt):
            while frame is not None:
                frame = self._answer(self._console.ask(frame))

    def keepsake(self) -> str:
        """What to leave on the terminal after the screen: this game's ending, and results to share."""
        report = self._ending().strip()
        return _lines(*(result for result in self._daily_results.values() if result not in report), report)

    def _answer(self, line: str) -> Frame | None:
        """The next frame, or None to leave."""
        if not line.strip() and (offer := self._offer()):
            line = " ".join(offer.moves)
        notes = io.StringIO()
        try:
            with redirect_stderr(notes):
                frame = self._obey(line)
        except KeyboardInterrupt:
            frame = self._frame("Stopped.", is_board_new=False)
        except SolitaireError as error:
            is_board_new = isinstance(error, FileChangedError)
            frame = self._frame(is_board_new=is_board_new)._replace(refusal=_refusal(error, line))
        return frame and frame._replace(message=_lines(notes.getvalue().strip(), frame.message))

    def _obey(self, line: str) -> Frame | None:
        session = self._session
        saved_before, before = session.saved, session.game.copy()
        reply = self._obey_asking(line)
        if reply is None:
            return self._frame("Nothing has changed.", is_board_new=False)
        if session.saved is not saved_before:
            return self._first_frame()
        if reply.is_last:
            return None
        if reply.opens_replay:
            return self._replay()
        if reply.hint:
            return self._hint_frame(reply.hint, is_board_new=reply.shows_board)
        if reply.shows_board and not reply.text:
            return self._board_frame(before, reply.moves_made)._replace(refusal=reply.refusal)
        page = _lines(reply.text, _COUNTED_AS_HINT if reply.counted_as_hint else "")
        return self._frame(is_board_new=reply.shows_board)._replace(page=page)

    def _obey_asking(self, line: str) -> Reply | None:
        """Some lines need the answer to a question first. None if the person then draws back."""
        board = Frame(self._session.game, self._before_last_line(), is_board_new=False)
        try:
            return self._obey_patiently(line)
        except NamesNeededError as needed:
            return obey_with_names(needed, self._obey_patiently, self._console, board)
        except WouldReplaceError as error:
            warning = f"That replaces the game in {output.path_text(error.file or '')}."
            answer = self._console.ask(board._replace(message=warning, question="Go on? [y/N] "))
        if answer.strip().lower() not in ("y", "yes"):
            return None
        with self._session.replacing():
            return self._obey_patiently(line)

    def _obey_patiently(self, line: str) -> Reply:
        word = split_line(line)[0]
        activity = word.while_working if word else ""
        with self._console.working(self._frame(), activity) if activity else nullcontext():
            return obey(self._session, line)

    def _replay(self) -> Frame:
        session = self._session
        stepper = Stepper(
            session.saved.replay, self._console, session.display, count_peek=session.count_use_of_hidden_cards
        )
        retry = stepper.run()
        if retry is None:
            return self._frame()
        retry.player = session.saved.replay.player
        session.take_up(SavedGame.create(retry) if session.saved.path else SavedGame(retry))
        return self._retry_frame()

    def _offer(self) -> Offer | None:
        game = self._session.game
        if game.status != "playing":
            return None
        if moves := guide.finishing_moves(game):
            return Offer(moves, "finish the game")
        if (hint := self._session.standing_hint) and hint.moves:
            return Offer(hint.moves, "play the hint", "why: what it weighed")
        if move := guide.routine_move(game):
            return Offer([move], guide.typed_moves(game, unicode=self._unicode)[move])
        return None

    # The frames

    def _before_last_line(self) -> Game | None:
        """None once the game has changed in any other way, be it by undo or by another program."""
        game = self._session.game
        return game.at(self._last_line_start) if game.observe() == self._after_last_line else None

    def _frame(self, message: str = "", *, is_board_new: bool = True) -> Frame:
        game, offer = self._session.game, self._offer()
        if is_board_new and game.status != "playing":
            message = _lines(message, self._ending(), endings.what_next(game))
        elif is_board_new and guide.finishing_moves(game):
            message = _lines(message, "Only face-up cards are left. Press Enter to finish the game.")
        return Frame(
            game,
            self._before_last_line(),
            is_board_new=is_board_new,
            message=message,
            footer=_footer(game, offer),
            complete=partial(choices_after, self._session),
        )

    def _first_frame(self) -> Frame:
        game = self._session.game
        if game.status != "playing":
            return self._frame()
        lines = [
            f"{'For example' if index == 0 else '':<11}  {word:<8}{meaning}"
            for index, (word, meaning) in enumerate(guide.examples(game, unicode=self._unicode).items())
        ]
        if not self._console.takes_single_keys:
            offer = self._offer()
            enter = f"Enter alone: {offer.meaning}. " if offer else ""
            lines.append(f"{enter}Type help for all commands, or quit to leave.")
        elif game.has_unknown_cards:
            lines.append(AT_THE_TABLE)
        elif game.move_count == 0:
            lines.insert(0, catalog.about(game.name).quick_help)
        return self._frame(_lines(*lines))

    def _retry_frame(self) -> Frame:
        return self._frame(f"A new game from move {self._session.game.move_count}, which counts as assisted.")

    def _board_frame(self, before: Game, moves_made: int) -> Frame:
        game = self._session.game
        if moves_made:
            self._last_line_start, self._after_last_line = game.move_count - moves_made, game.observe()
            if self._session.was_ended_by(moves_made):
                self._report_ending()
            return self._frame(
                guide.describe(game, since=_start_of_run(game, moves_made), unicode=self._unicode)
            )
        if game.move_count < before.move_count and game.moves == before.moves[: game.move_count]:
            taken_back = guide.describe(before, since=game.move_count, unicode=self._unicode)
            return self._frame(f"Took back {taken_back}")
        return self._frame()

    def _hint_frame(self, hint: Hint, *, is_board_new: bool) -> Frame:
        headline = hint.headline(unicode=self._unicode, count_runs=True)
        message = f"Hint (Enter plays it): {headline}" if hint.moves else f"No hint: {headline}"
        return self._frame(message, is_board_new=is_board_new)

    def _ending(self) -> str:
        """Par and the player's record are in it only if the game has just ended. Empty while in play."""
        replay = self._session.saved.replay
        shorter = _lines(ending(replay.game), daily_result(replay) or "")
        return self._reports.get(replay.game.observe(), shorter)

    def _report_ending(self) -> None:
        session, game = self._session, self._session.game
        report = ending(game)
        meanwhile = Frame(game, self._before_last_line(), message=report)
        with suppress(KeyboardInterrupt), self._console.working(meanwhile, "Finding par"):
            report = _lines(report, endings.par_line(game))
        report = _lines(report, *session.record.remarks(session.saved))
        if result := daily_result(session.saved.replay):
            self._daily_results[result.splitlines()[0]] = result
            # A lost game's board may still need the room.
            report = _lines(report, result if game.status == "lost" else f"\n{result}\n")
        self._reports = {game.observe(): report}


def _footer(game: Game, offer: Offer | None) -> str:
    if game.status != "playing":
        return "new  restart  replay  analyze  stats  help  quit"
    enter = [f"Enter: {offer.meaning}"] if offer else []
    footer = "  |  ".join([*enter, offer.tip if offer else _USUAL_TIP, "hint  help  quit"])
    return footer if len(footer) <= _FOOTER_WIDTH else enter[0]


def _start_of_run(game: Game, moves_made: int) -> int:
    """Where the last line's moves begin. If it only repeats one move, earlier repeats are counted in."""
    moves, start = game.moves, game.move_count - moves_made
    if len(set(moves[start:])) == 1 and guide.routine_move(game.at(start)) == moves[start]:
        while start and moves[start - 1] == moves[start]:
            start -= 1
    return start


def _refusal(error: SolitaireError, line: str) -> str:
    text = output.error_text(error)
    if error.kind != "unreadable" or error.file:
        return text
    first = "".join(line.lower().split()[:1])
    if error.move and (
        close := get_close_matches(first[:20], [word.name for word in WORDS], n=1, cutoff=0.7)
    ):
        return f"{quote(first)} is no move or command: did you mean {close[0]}?"
    return f"{text} (type help)"


def _lines(*texts: str) -> str:
    return "\n".join(text for text in texts if text)
