"""What a line typed at the prompt does, whoever typed it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import solitaire
from solitaire import Game, UnreadableError, UsageError, catalog
from solitaire.dealing import DealRequest
from solitaire.library import SavedGame
from solitaire.text import quote

from ..dealing import deal_game
from ..display import NOTHING_FOR_AUTO, Display
from ..searching import warn_if_slow
from .high_score import HighScores

COMMANDS_HELP = """\
  legal  list the moves     undo [N]  take moves back    show   the board again
  rules  the whole rules    restart   this deal again    quit   or Ctrl-D
  hint   a good move        analyze   review this game, with every card known
  new [GAME] [SEED]         another game, under the same rules"""


class Reply(NamedTuple):
    """`data` is what a bot gets beside the state, where a person gets `text`."""

    text: str = ""
    shows_board: bool = False
    data: dict[str, Any] | None = None
    moves_made: int = 0
    is_last: bool = False


class Session:
    """The game being played, and the choices that the next one inherits."""

    def __init__(self, saved: SavedGame, request: DealRequest, display: Display, *, force: bool) -> None:
        self._display, self._high_scores = display, HighScores()
        self.saved, self._request, self._force = saved, request, force
        self._commands: dict[str, Callable[[], Reply]] = {
            **dict.fromkeys(("quit", "exit", "q"), lambda: Reply(is_last=True)),
            **dict.fromkeys(("help", "?"), self._help),
            **dict.fromkeys(("hint", "h"), self._hint),
            **dict.fromkeys(("analyze", "analyse"), self._analyze),
            **dict.fromkeys(("show", "board", ""), lambda: Reply(shows_board=True)),
            **dict.fromkeys(("legal", "l"), self._legal),
            "rules": lambda: Reply(catalog.about(self.game.name).rules_page),
        }

    @property
    def game(self) -> Game:
        return self.saved.game

    def obey(self, line: str, *, force: bool = False) -> Reply:
        word, rest = _first_word(line)
        word = word.lower()
        if word in ("new", "restart"):
            option, after = _first_word(rest)
            force, rest = force or self._force or option == "--force", after if option == "--force" else rest
            if word == "new":
                return self._new(rest, force)
        rest = rest.partition("#")[0].strip()
        if word in ("undo", "u"):
            return self._undo(rest or "1")
        if word.startswith("#"):
            word, rest = "", ""
        if word != "restart" and word not in self._commands:
            return self._move(line.partition("#")[0])
        if rest:
            raise UsageError(f"{word} goes on a line of its own")
        if word == "restart":
            self.saved = self.saved.restarted(force=force)
            return Reply(shows_board=True)
        has_changed = word not in ("quit", "exit", "q") and self.saved.refresh()
        reply = self._commands[word]()
        if has_changed:
            text = f"Another program changed the game.\n{reply.text}".strip()
            return reply._replace(text=text, shows_board=True)
        return reply

    def high_score_remark(self, reply: Reply) -> str | None:
        """Only for the line that ended the game."""
        game = self.game
        if game.status == "playing" or game.at(game.move_count - reply.moves_made).status != "playing":
            return None
        return self._high_scores.remark(game, self.saved.path)

    def _move(self, text: str) -> Reply:
        with self.saved.editing(must_be_unchanged=True) as replay:
            made = replay.game.apply(text)
        if not made and "auto" in text.lower():
            return Reply(NOTHING_FOR_AUTO)
        return Reply(shows_board=True, moves_made=len(made))

    def _undo(self, number: str) -> Reply:
        if not (number.isascii() and number.isdigit() and len(number) < 10):
            raise UnreadableError(f"undo takes a number of moves, not {quote(number)}")
        self.saved.undo(int(number), must_be_unchanged=True)
        return Reply(shows_board=True)

    def _new(self, words: str, force: bool) -> Reply:
        name, seed = _first_word(words)
        name, seed = (name.lower(), seed) if name.lower() in catalog.names() else (self.game.name, words)
        rules: dict[str, str | int | None] = dict(self.game.rules) if name == self.game.name else {}
        player = self._request.player or self.saved.replay.player
        is_other_game = name != self.game.name
        must_be_winnable = self._request.winnable and name == catalog.about(self._request.game).name
        replay = deal_game(
            DealRequest(name, rules=rules, seed=seed or None, player=player, winnable=must_be_winnable)
        )
        path = self.saved.path
        if path is None:
            self.saved = SavedGame(replay)
        else:
            self.saved = SavedGame.create(replay, path if self.saved.is_named else None, force=force)
        return Reply(catalog.about(self.game.name).quick_help if is_other_game else "", shows_board=True)

    def _help(self) -> Reply:
        return Reply(f"{catalog.about(self.game.name).quick_help}\n\n{COMMANDS_HELP}")

    def _hint(self) -> Reply:
        warn_if_slow(self.game.name)
        hint = self.saved.hint()
        return Reply(hint.text(), data=hint.to_dict())

    def _analyze(self) -> Reply:
        warn_if_slow(self.game.name)
        found = solitaire.analyze(self.game)
        text = found.text(color=self._display.color, unicode=self._display.unicode)
        return Reply(text, data={"analysis": found.to_dict()})

    def _legal(self) -> Reply:
        return Reply(" ".join(self.game.legal_moves()) or "No move is legal.")


def _first_word(text: str) -> tuple[str, str]:
    word, *rest = text.split(None, 1) or [""]
    return word, rest[0].strip() if rest else ""
