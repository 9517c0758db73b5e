"""Stepping through a recorded game, forwards and back."""

import io
from collections.abc import Callable
from contextlib import redirect_stderr

import solitaire
from solitaire import Analysis, Game, Remark, Replay, SolitaireError, UsageError
from solitaire.core import guide
from solitaire.core.advice import figure_text
from solitaire.core.game import latest_adjustments_in_words
from solitaire.core.text import printable, quote
from solitaire.dealing import retry
from solitaire.replay.model import failure_of

from .. import output
from ..reports.library import ROWS, bar_rows
from .commentary import how_it_ended, stuck_cards
from .console import Console, Frame, joined_lines, listing
from .lessons import walk

_STRIDE = 10
_STEPS = {"": 1, "b": -1, "+": _STRIDE, "-": -_STRIDE}
# Each key, and the answer that a person would type for it where keys don't answer at once.
_KEYS = {
    "right": "",
    " ": "",
    "left": "b",
    "down": "+",
    "up": "-",
    "pagedown": "+",
    "pageup": "-",
    "home": "0",
    "end": "end",
    "escape": "q",
    **{letter: letter for letter in "brmMwhpq"},
}
_KEY_MEANINGS = {
    "Right": "one move on",
    "Left": "one back",
    "Down": "ten on; Up: back",
    "Home": "the deal; End: last",
    "r": "review the game",
    "m": "next mistake; M: back",
    "w": "walk the better line",
    "h": "hidden cards",
    "p": "play on from here",
    "q": "leave",
}
_CHEAT_SHEET = f"Keys:\n{listing(_KEY_MEANINGS)}"
_TYPED_ANSWERS = "Enter: on, b: back, a number, r: review, m: mistake, h: hidden, p: play, q: leave"
_HOW_TO_WALK = "Type w to walk through the better line."
_IT_KEPT_THE_WIN = "In hindsight, that would have kept the win."
_TRACK_WIDTH = 40
# The signs on the track. Where two fall on one column, the later in this list is shown.
_SIGNS = {"unlucky": "~", "inaccuracy": "i", "mistake": "?", "blunder": "X"}
_VERDICTS = {"inaccuracy": "an inaccuracy", "unlucky": "unlucky"}


class Stepper:
    """`note_peek` is called before hidden cards are first used, and returns what to say of that as help."""

    def __init__(self, replay: Replay, console: Console, note_peek: Callable[[], str]) -> None:
        self._replay, self._game = replay, replay.game.copy()
        self._in_hindsight = self._game.in_hindsight()
        self._console, self._unicode = console, console.display.unicode
        self._at, self._show_hidden = 0, False
        self._note_peek, self._has_peeked = note_peek, False
        # By the number of moves before each, once the game has been reviewed.
        self._remarks: dict[int, Remark] = {}
        self._analysis: Analysis | None = None
        self._notices: list[str] = [] if console.takes_single_keys else [_TYPED_ANSWERS]

    def run(self, *, at: int = 0, show_hidden: bool = False) -> Replay | None:
        """A new game to play from where the person stopped, if they ask for one."""
        self._at, self._show_hidden, refusal = at, show_hidden, ""
        while True:
            frame = self._frame()._replace(refusal=refusal)
            self._notices, refusal = [], ""
            answer = self._console.ask(frame).strip()
            try:
                if answer.lower() in ("q", "quit"):
                    return None
                if answer.lower() == "p":
                    return self._retry()
                self._obey(answer)
            except SolitaireError as error:
                refusal = output.error_text(error)
            except KeyboardInterrupt:
                self._notices.append("Stopped.")

    def _obey(self, answer: str) -> None:
        last = self._game.move_count
        if answer in _STEPS:
            self._at = max(0, min(self._at + _STEPS[answer], last))
        elif answer == "end":
            self._at = last
        elif answer.isascii() and answer.isdigit() and len(answer) < 10:
            self._at = self._game.at(int(answer)).move_count
        elif answer in ("m", "M"):
            self._go_to_mistake(is_backwards=answer == "M")
        elif answer == "?":
            self._notices.append(_CHEAT_SHEET if self._console.takes_single_keys else _TYPED_ANSWERS)
        elif answer == "r":
            self._review()
        elif answer == "w":
            self._walk()
        elif answer == "h":
            self._peek()
            self._show_hidden = not self._show_hidden
        else:
            raise UsageError(f"{quote(answer)} is not a move's number, or one of b, r, m, w, h, p and q")

    def _retry(self) -> Replay:
        if failure_of(self._replay):
            raise UsageError("this replay fails to verify, so no game can start from it")
        if self._game.at(self._at).status != "playing":
            raise UsageError("the game is over by this move: step back, and play from there")
        return retry(self._replay, self._at)

    def _peek(self) -> None:
        if not self._has_peeked and (about_help := self._note_peek()):
            self._notices.append(about_help)
        self._has_peeked = True

    def _go_to_mistake(self, *, is_backwards: bool) -> None:
        """To the board before it, which is where to play from. After the last comes the first again."""
        analysis = self._review()
        places = list(self._remarks)
        if not places:
            limit = "" if analysis.is_complete else ", as far as its searches reached"
            self._notices.append(f"The review found no mistake{limit}.")
        elif is_backwards:
            self._at = max((at for at in places if at < self._at), default=max(places))
        else:
            self._at = min((at for at in places if at > self._at), default=min(places))

    def _walk(self) -> None:
        lines = self._better_lines()
        if not lines:
            raise UsageError("w walks through the better line at a mistake: m goes to one")
        start = self._in_hindsight.at(self._at)
        for name, moves in lines.items():
            if not walk(self._console, start, moves, name=name, show_hidden=self._show_hidden):
                return

    def _better_lines(self) -> dict[str, list[str]]:
        """What could have been played in place of the next move, each under its name."""
        remark = self._remarks.get(self._at)
        if remark is None:
            return {}
        lines = {f"Better than move {remark.move}": remark.better}
        if not remark.better_keeps_the_win:
            lines["In hindsight, what kept the win"] = remark.hindsight
        return {name: moves for name, moves in lines.items() if moves}

    def _review(self) -> Analysis:
        if self._analysis is None:
            with self._console.working(self._frame(), "Reviewing the game"), redirect_stderr(io.StringIO()):
                analysis = solitaire.analyze(self._game).with_hidden_cards()
            self._peek()
            self._remarks = {remark.move - 1: remark for remark in analysis.remarks(unicode=self._unicode)}
            self._analysis = analysis
        return self._analysis

    def _frame(self) -> Frame:
        whole = self._in_hindsight if self._show_hidden else self._game
        game = whole.at(self._at)
        last_move = guide.describe(game, since=max(self._at - 1, 0), unicode=self._unicode)
        if adjustments := latest_adjustments_in_words(game):
            last_move = f"{last_move or 'The deal'} ({adjustments})"
        lines = [last_move or "The deal"]
        if remark := self._remarks.get(self._at):
            verdict = _VERDICTS.get(_name_of(remark), f"a {_name_of(remark)}")
            lines.append(f"Next, move {self._at + 1} is {verdict}. {remark.text}")
            lines.append(_IT_KEPT_THE_WIN if remark.better_keeps_the_win else remark.hindsight_text)
            if self._better_lines() and not self._console.takes_single_keys:
                lines.append(_HOW_TO_WALK)
        is_at_end = self._at == self._game.move_count
        if is_at_end and game.status != "playing":
            lines.append(how_it_ended(game, unicode=self._unicode))
        if failure := failure_of(self._replay):
            why = f"This replay fails: {printable(failure.message)}"
            lines.append(why if is_at_end else "This replay fails to verify. Its last board says why.")
        if self._show_hidden and game.has_unknown_cards:
            lines.append("XX is a card that is not known.")
        lines += self._notices
        place = f"Move {self._at} of {self._game.move_count}"
        return Frame(
            game,
            whole.at(max(self._at - 1, 0)),
            stuck=self._stuck_cards(game),
            show_hidden=self._show_hidden,
            message=joined_lines(*lines),
            timeline=self._timeline if self._analysis or self._console.takes_single_keys else None,
            cheat_sheet=_CHEAT_SHEET,
            question=f"{place}  Go to: " if self._console.takes_single_keys else f"{place}> ",
            footer=self._footer(),
            keys=_KEYS,
        )

    def _stuck_cards(self, game: Game) -> list[str]:
        """Those that the text under this board is about: the ending's, or what the next move shuts in."""
        if self._at == self._game.move_count:
            return stuck_cards(game)
        move_count, cards = self._analysis.stuck_cards() if self._analysis else (0, [])
        return cards if move_count == self._at + 1 and self._at in self._remarks else []

    def _footer(self) -> list[str]:
        play = [] if failure_of(self._replay) else ["p: play"]
        review = "w: better line" if self._better_lines() else "r: review"
        return ["Arrows: step", *play, "h: hidden", review, "m: mistake", "?: keys", "q: leave"]

    def _timeline(self, columns: int, rows: int) -> list[str]:
        """The whole game as a track, under a chart once it has been reviewed."""
        last = self._game.move_count
        width = max(1, min(_TRACK_WIDTH, columns, last + 1))
        column_of = [at * (width - 1) // max(last, 1) for at in range(last + 1)]
        here, (played, ahead, head) = column_of[self._at], "━─●" if self._console.display.felt else "=-O"
        track = [played] * here + [ahead] * (width - here)
        for name, sign in _SIGNS.items():
            for at in (at for at, remark in self._remarks.items() if _name_of(remark) == name):
                track[column_of[at]] = sign
        track[here] = head
        chart = _chart(self._analysis, self._at, column_of, columns, self._unicode) if self._analysis else []
        # Its legend can be left out, but a part of its bars would mislead.
        return [*(chart if rows > ROWS else []), "".join(track)][-rows:] if rows > 0 else []


def _name_of(remark: Remark) -> str:
    return remark.grade or remark.kind


def _chart(analysis: Analysis, at: int, column_of: list[int], columns: int, unicode: bool) -> list[str]:
    chances = analysis.chances
    # A column shows its first board, so a mistake's sign stands just before the drop.
    by_column = {column_of[place]: chances[place] for place in reversed(range(len(chances)))}
    here = figure_text(chances[at], analysis.measure, exact=True)
    if analysis.measure == "win_chance":
        lowest, highest, reading = 0.0, 1.0, f"Chance to win here: {here}"
    else:
        lowest, highest, reading = min(0, *chances), max(chances), f"Expected score here: {here}"
    bars = bar_rows([by_column[column] for column in sorted(by_column)], lowest, highest, unicode=unicode)
    legend = ["X blunder     ? mistake", "i inaccuracy  ~ unlucky"]
    beside = [f"{bar}  {note}" for bar, note in zip(bars, [reading, *legend], strict=True)]
    return beside if max(map(len, beside)) <= columns else [*legend, reading, *bars]
