"""Playing with a person: what Enter does, and what is said after each line."""

import io
from contextlib import nullcontext, redirect_stderr, suppress
from difflib import get_close_matches
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from solitaire import Game, Hint, NamesNeededError, Observation, SolitaireError
from solitaire.core import guide
from solitaire.core.cards import ImpossibleCardError
from solitaire.core.style import Style, with_styled_cards
from solitaire.core.text import counted, quote
from solitaire.library.history import as_judged, shared_result
from solitaire.library.saved_game import FileChangedError, note_peek
from solitaire.replay.model import WouldReplaceError

from .. import output
from . import commentary
from .console import Console, EnterAction, Frame, footer, joined_lines, notation, routine_action
from .lessons import show_review
from .naming import obey_with_names
from .session import Session
from .signals import termination_ignored, while_suspended
from .stepper import Stepper
from .words import AT_THE_TABLE, TUTOR_IS_ON, WORDS, Reply, choices_after, obey, split_line, words_for

if TYPE_CHECKING:
    from solitaire.practice.queue import PuzzleQueue
    from solitaire.practice.tutor import Objection

_DEALT_AGAIN = "You have played this deal before, so this game counts as assisted."
_SHOWN_BEFORE = "You have been shown these cards, so this game counts as assisted."
# Enter is pressed in a rhythm to turn the stock. A press that comes sooner than this can't answer a warning.
_SECONDS_TO_REACT = 0.4
_WORDS_IN_PLAY = ("seen", "undo", "hint", "help", "quit")
_WORDS_AT_THE_END = ("new", "stats", "puzzle", "restart", "replay", "retry", "analyze", "help", "quit")


class Conversation:
    def __init__(self, session: Session, console: Console) -> None:
        self._session, self._console, self._unicode = session, console, session.display.unicode
        # The game before the last line, and the ending's report.
        # The key is the position, so each lapses when that changes.
        self._before_last_line: dict[Observation, Game] = {}
        self._reports: dict[Observation, str] = {}
        # The latest result of each daily deal, by its first line, which names the day and the rules.
        self._daily_results: dict[str, str] = {}
        self._teacher = commentary.Teacher(has_keys=console.takes_single_keys, has_mouse=session.display.felt)

    def run(self, *, with_tutor: bool, is_retry: bool = False) -> None:
        self._session.switch_tutor(on=with_tutor)
        frame: Frame | None = self._retry_frame() if is_retry else self._first_frame()
        if frame and with_tutor:
            frame = frame._replace(message=joined_lines(TUTOR_IS_ON, frame.message))
        try:
            with suppress(EOFError, KeyboardInterrupt), while_suspended(lambda: self._session.clock.paused()):
                while frame is not None:
                    frame = self._answer(self._ask(frame))
        finally:
            with termination_ignored():
                self._session.clock.save()
                self._session.switch_tutor(on=False)

    def take_leave(self) -> None:
        """A screen is gone by now, so its ending and its results to share are printed again."""
        if self._console.takes_single_keys:
            ending = self._ending().strip()
            earlier_results = [result for result in self._daily_results.values() if result not in ending]
            if text := joined_lines(*earlier_results, ending):
                output.say(text)
        if path := self._session.saved.path:
            output.say(f"Saved as {output.path_text(path)}")

    def _ask(self, frame: Frame) -> str:
        if tutor := self._session.tutor:
            tutor.think_ahead(self._session.game.observe())
        while True:
            asked_at = monotonic()
            line = self._console.ask(frame)
            if not frame.is_warning or line.strip() or monotonic() - asked_at > _SECONDS_TO_REACT:
                return line
            frame = frame._replace(is_board_new=False)

    def _answer(self, line: str) -> Frame | None:
        """The next frame, or None to leave."""
        if not line.strip() and (enter := self._enter_action()):
            line = " ".join(enter.moves)
        notes = io.StringIO()
        try:
            with redirect_stderr(notes):
                frame = self._obey(line)
        except KeyboardInterrupt:
            frame = self._frame("Stopped.", is_board_new=False)
        except SolitaireError as error:
            is_board_new = isinstance(error, FileChangedError)
            frame = self._frame(is_board_new=is_board_new)._replace(refusal=_refusal(error, line))
        return frame and frame._replace(message=joined_lines(notes.getvalue().strip(), frame.message))

    def _obey(self, line: str) -> Frame | None:
        session = self._session
        saved_before, before = session.saved, session.game.copy()
        reply = self._obey_asking(line)
        if reply is None:
            return self._frame("Nothing has changed.", is_board_new=False)
        if session.saved is not saved_before:
            return self._frame(reply.text) if reply.text else self._first_frame()
        if reply.is_last:
            return None
        if reply.opens_replay:
            return self._replay()
        if reply.puzzles:
            return self._practise(reply.puzzles)
        if reply.objection:
            return self._warning_frame(reply.objection, before, reply.moves_made)
        if reply.hint:
            return self._hint_frame(reply.hint, is_board_new=reply.shows_board)
        if reply.review and session.display.felt and (reply.review.mistakes or reply.is_whole_review):
            show = partial(show_review, self._console, session.game, reply.review)
            return self._answer(show(is_whole=reply.is_whole_review, about_help=reply.about_help))
        if reply.shows_board and not reply.text:
            return self._board_frame(before, reply.moves_made)._replace(refusal=reply.refusal)
        page = joined_lines(reply.text, reply.about_help)
        return self._frame(is_board_new=reply.shows_board)._replace(
            page=page, is_page_about_board=reply.is_about_board
        )

    def _obey_asking(self, line: str) -> Reply | None:
        """Some lines need the answer to a question first. None if the person then draws back."""
        try:
            return self._obey_showing_activity(line)
        except NamesNeededError as needed:
            return obey_with_names(needed, self._obey_showing_activity, self._console, self._bare_frame)
        except WouldReplaceError as error:
            warning = f"That replaces the game in {output.path_text(error.file or '')}."
            answer = self._console.ask(self._bare_frame()._replace(message=warning, question="Go on? [y/N] "))
        if answer.strip().lower() not in ("y", "yes"):
            return None
        self._session.may_replace = True
        try:
            return self._obey_showing_activity(line)
        finally:
            self._session.may_replace = False

    def _obey_showing_activity(self, line: str) -> Reply:
        word = split_line(line)[0]
        activity = word.activity if word else ""
        if self._session.tutor and (word is None or word.name == "redo"):
            activity = "The tutor is looking"
        with self._console.working(self._frame(), activity) if activity else nullcontext():
            return obey(self._session, line)

    def _replay(self) -> Frame:
        session = self._session
        retry = Stepper(session.saved.replay, self._console, partial(note_peek, session.saved)).run()
        if retry is None:
            return self._frame()
        session.take_up_retry(retry)
        return self._retry_frame()

    def _practise(self, queue: "PuzzleQueue") -> Frame:
        from .practice import FINDING, Practice

        with self._session.clock.paused():
            with self._console.working(self._frame(), FINDING):
                first = queue.next()
            Practice(queue, self._console).run(first)
        return self._frame("Back to your game.")

    def _enter_action(self) -> EnterAction | None:
        game, hint = self._session.game, self._session.standing_hint
        # After the advice to stop, even a turn of the stock has to be typed: it may cost points.
        if game.status != "playing" or (hint and hint.stop):
            return None
        if hint and hint.moves:
            return EnterAction(hint.moves, "play the hint")
        if moves := game.position.finishing_moves():
            end = game.copy()
            end.apply(" ".join(moves))
            offer = f"Every card is known. Press Enter to finish the game, with a score of {end.score}."
            return EnterAction(moves, "finish the game", offer)
        return routine_action(game, unicode=self._unicode)

    # The frames

    def _bare_frame(self) -> Frame:
        game, clock = self._session.game, self._session.clock
        earlier = self._before_last_line.get(game.observe())
        return Frame(game, earlier, stuck=commentary.stuck_cards(game), clock=clock.text, is_board_new=False)

    def _frame(self, message: str = "", *, is_board_new: bool = True) -> Frame:
        session, game, enter = self._session, self._session.game, self._enter_action()
        is_over = game.status != "playing"
        if is_board_new and is_over:
            message = joined_lines(message, self._ending(), commentary.what_next(game))
        elif is_board_new and enter:
            message = joined_lines(message, enter.announcement)
        return self._bare_frame()._replace(
            is_board_new=is_board_new,
            hinted=_hinted(session.standing_hint),
            message=message,
            aside=self._teacher.notice(game),
            footer=_WORDS_AT_THE_END if is_over else footer(enter, self._words_in_play()),
            cheat_sheet=notation(game),
            complete=partial(choices_after, session),
        )

    def _first_frame(self) -> Frame:
        game = self._session.game
        lines = [self._teacher.welcome(self._session.saved, unicode=self._unicode)]
        if game.status != "playing":
            return self._frame()
        if game.has_unknown_cards and self._console.takes_single_keys:
            lines.append(AT_THE_TABLE.strip())
        if game.move_count == 0 and (own := as_judged(self._session.saved)):
            if own.is_repeat:
                lines.append(_DEALT_AGAIN)
            elif own.had_look:
                lines.append(_SHOWN_BEFORE)
        return self._frame(joined_lines(*lines))

    def _words_in_play(self) -> list[str]:
        useful = {word.name for word in words_for(self._session.game)}
        words = [word for word in _WORDS_IN_PLAY if word in useful]
        return ["why" if word == "hint" and self._session.standing_hint else word for word in words]

    def _retry_frame(self) -> Frame:
        return self._frame(f"A new game from move {self._session.game.move_count}, which counts as assisted.")

    def _board_frame(self, before: Game, moves_made: int) -> Frame:
        game = self._session.game
        if moves_made:
            self._before_last_line = {game.observe(): game.at(game.move_count - moves_made)}
            if self._session.was_ended_by(moves_made):
                self._report_ending()
            played = guide.describe(game, since=guide.start_of_run(game, moves_made), unicode=self._unicode)
            return self._frame(joined_lines(played, self._teacher.tip_after(game, moves_made)))
        if game.move_count < before.move_count and game.moves == before.moves[: game.move_count]:
            taken_back = guide.describe(before, since=game.move_count, unicode=self._unicode)
            return self._frame(f"Took back {taken_back}")
        return self._frame()

    def _warning_frame(self, objection: "Objection", before: Game, moves_made: int) -> Frame:
        frame, enter = self._board_frame(before, moves_made), self._enter_action()
        is_on_enter = enter is not None and enter.moves == [objection.move]
        again = "Press Enter" if is_on_enter else f"Type {objection.move} again"
        message = joined_lines(
            with_styled_cards(objection.text, Style(unicode=self._unicode)),
            f"{again} to play it anyway, or type hint.",
            f"Your line stopped there, after {counted(moves_made, 'move')}." if moves_made else "",
        )
        return frame._replace(
            message=message,
            aside="",
            is_warning=True,
            # With the move among them, the felt can mark a stock that was to be turned.
            warned=[*objection.cards, objection.move],
            # In words, a board that has not changed would be read out whole before the warning.
            is_board_new=bool(moves_made) or not self._session.display.words,
        )

    def _hint_frame(self, hint: Hint, *, is_board_new: bool) -> Frame:
        headline = hint.headline(unicode=self._unicode, count_runs=True)
        if hint.stop:
            message = f"Hint: {headline}\nType new for another game, or quit."
        elif not hint.moves:
            message = f"No hint: {headline}"
        elif self._enter_action():
            message = f"Hint (Enter plays it): {headline}"
        else:
            message = f"Hint: {headline}"
        return self._frame(message, is_board_new=is_board_new)

    def _ending(self) -> str:
        """Par and the player's record are in it only if the game has just ended. Empty while in play."""
        saved = self._session.saved
        return self._reports.get(saved.game.observe()) or joined_lines(
            commentary.how_it_ended(saved.game, unicode=self._unicode), shared_result(saved) or ""
        )

    def _report_ending(self) -> None:
        session, game = self._session, self._session.game
        record = joined_lines(*session.high_scores.remarks(session.saved))
        if result := shared_result(session.saved):
            self._daily_results[result.splitlines()[0]] = result
            # A lost game's board may still need the room.
            record = joined_lines(record, result if game.status == "lost" else f"\n{result}\n")
        ending = commentary.how_it_ended(game, unicode=self._unicode)
        report = joined_lines(ending, record)
        meanwhile = self._bare_frame()._replace(message=report)
        with suppress(KeyboardInterrupt), self._console.working(meanwhile, "Finding par"):
            report = joined_lines(ending, commentary.par_line(game), record)
        self._reports = {game.observe(): report}


def _hinted(hint: Hint | None) -> list[str]:
    """Its cards, and its first move, so that the felt can mark a stock that is to be turned."""
    return [*hint.cards(), *hint.moves[:1]] if hint and not hint.stop else []


def _refusal(error: SolitaireError, line: str) -> str:
    text = output.error_text(error)
    if isinstance(error, ImpossibleCardError):
        return f"{text}. {error.advice}"
    if error.kind != "unreadable" or error.file:
        return text
    first = "".join(line.lower().split()[:1])
    if error.move and (
        close := get_close_matches(first[:20], [word.name for word in WORDS], n=1, cutoff=0.7)
    ):
        return f"{quote(first)} is no move or command: did you mean {close[0]}?"
    return f"{text} (type help)"
