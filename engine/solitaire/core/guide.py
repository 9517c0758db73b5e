"""Help for a person who types moves. None of it depends on a card that is unseen."""

from collections.abc import Iterable
from itertools import takewhile

from .advice import moves_text
from .cards import WORD
from .game import Game
from .protocol import View
from .style import Marks, Style
from .text import counted
from .typed_moves import with_runs_written_out


def marked_board(
    game: Game, marks: Marks, style: Style, *, height: int | None = None, show_hidden: bool = False
) -> str:
    """`Game.board` with marks. A stuck card is shown even if it lies face down."""
    title = game.board().partition("\n")[0]
    view: View = game.view(show_hidden=show_hidden)
    if "stuck" in marks.values():
        view = {**view, "revealed": game.view(show_hidden=True)["hidden"]}
    body = game.kind.draw_board(
        view, game.rules, style, marks=marks, height=None if height is None else height - 1
    )
    return "\n".join(line.rstrip() for line in (title, *body))


_EXAMPLES = 3
_WIDTH = 79
_LONGEST_LIST_OF_MOVES = 30


def board(
    game: Game,
    *,
    height: int | None,
    earlier: Game | None = None,
    hinted: Iterable[str] = (),
    stuck: Iterable[str] = (),
    show_hidden: bool = False,
    color: bool = False,
    unicode: bool = False,
) -> str:
    """`Game.board`, drawn more tightly where that brings it nearer to `height` lines.

    Cards that have moved since the `earlier` game are marked `> 7H<`, and those that have turned up `* 7H*`.
    That is this game after fewer moves. The `hinted` cards, given by name, are marked `! 7H!`.
    The `stuck` cards of a solution are marked `= 7H=`, and those that lie face down are shown, as `( 7H)`.
    """
    marks = game.kind.changes((earlier or game).view(), game.view(show_hidden=show_hidden))
    for name in hinted:
        marks[name] = "hinted"
    for name in stuck:
        marks[name] = "stuck"
    return marked_board(game, marks, Style(color, unicode), height=height, show_hidden=show_hidden)


def describe(game: Game, *, since: int, unicode: bool = False) -> str:
    """The moves after the first `since`, and the last of them in words: `d d, then w3: 4D onto 5S`.

    It is empty if there are none.
    """
    moves = game.moves[since:]
    if not moves:
        return ""
    last_run = list(takewhile(lambda move: move == moves[-1], reversed(moves)))
    parts = (moves[: -len(last_run)], last_run)
    listing = ", then ".join(moves_text(part, count_runs=True) for part in parts if part)
    if len(listing) > _LONGEST_LIST_OF_MOVES:
        listing = f"{counted(len(moves), 'move')}, ending with {moves[-1]}"
    return f"{listing}: {_in_words(game.at(game.move_count - 1), moves[-1], unicode)}"


def typed_moves(game: Game, *, unicode: bool = False) -> dict[str, str]:
    """The usual ways to type each legal move, each with the move in words."""
    return {
        word: _in_words(game, move, unicode)
        for move in game.legal_moves()
        for word in game.position.ways_to_type(move)
    }


def examples(game: Game, *, unicode: bool = False) -> dict[str, str]:
    """Up to three of `typed_moves`, chosen to show a newcomer different moves and ways to type."""
    routine, meanings = game.position.routine_move(), typed_moves(game, unicode=unicode)
    others = [move for move in game.position.example_moves() if move != routine]
    found = {}
    for index, move in enumerate(others[: _EXAMPLES - (routine is not None)]):
        ways = game.position.ways_to_type(move)
        found[ways[index % len(ways)]] = meanings[ways[0]]
    if routine:
        found[routine] = meanings[routine]
    return found


def quick_help(game: Game) -> str:
    """A few lines on how to type moves, with any tip that suits the game's rules."""
    kind = game.kind
    return f"{kind.quick_help}\n{kind.tip(game.rules)}".rstrip()


def seen(game: Game, *, color: bool = False, unicode: bool = False) -> str:
    """What the player has been shown and the board no longer holds."""
    from wcwidth import wrap

    lines = game.kind.seen_lines(game.position, Style(color, unicode))
    return "\n".join(part for line in lines for part in wrap(line, _WIDTH, subsequent_indent="  "))


def as_meant(game: Game, line: str) -> str:
    """A person's line of moves. Two cards of which the first fits on the second become that one move.

    `d (5 times)` becomes five moves.
    """
    line = with_runs_written_out(line)
    moves, equals, names = line.partition("=")
    words = WORD.findall(moves)
    if game.position.are_one_move(words):
        return "".join([*words, equals, names])
    return line


def _in_words(game: Game, move: str, unicode: bool) -> str:
    return game.kind.describe_move(game.position, move, Style(unicode=unicode))
