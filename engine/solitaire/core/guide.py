"""Help for a person who types moves. None of it depends on a card that is unseen."""

from collections.abc import Iterable
from itertools import takewhile

from .cards import WORD, without_names
from .game import Game
from .protocol import View
from .style import Marks, Style, moves_text, wrapped
from .text import counted
from .typed_moves import with_runs_written_out

_LONGEST_LIST_OF_MOVES = 30


def marks(
    game: Game, *, earlier: Game | None = None, hinted: Iterable[str] = (), stuck: Iterable[str] = ()
) -> Marks:
    """The cards that stand out. `earlier` is this game after fewer moves, and the others are cards' names."""
    found = game.kind.changes((earlier or game).view(), game.view())
    found |= dict.fromkeys(hinted, "hinted")
    found |= dict.fromkeys(stuck, "stuck")
    return found


def marked_board(
    game: Game, marks: Marks, style: Style, *, height: int | None = None, show_hidden: bool = False
) -> str:
    """`Game.board` with marks, drawn more tightly where that brings it nearer to `height` lines."""
    title = game.board().partition("\n")[0]
    view = marked_view(game, marks, show_hidden)
    body = game.kind.draw_board(
        view, game.rules, style, marks=marks, height=None if height is None else height - 1
    )
    return "\n".join(line.rstrip() for line in (title, *body))


def marked_view(game: Game, marks: Marks, show_hidden: bool) -> View:
    """A stuck card is shown even if it lies face down."""
    view: View = game.view(show_hidden=show_hidden)
    if "stuck" in marks.values():
        return {**view, "revealed": game.view(show_hidden=True)["hidden"]}
    return view


def last_moves(game: Game, count: int) -> list[tuple[str, str]]:
    """Each as typed and in words, the latest last. A run of turns counts as one."""
    rows: list[tuple[str, str]] = []
    moves, end = game.moves, game.move_count
    while end and len(rows) < count:
        before, move = game.at(end - 1), without_names(moves[end - 1])
        start = end - 1
        while start and without_names(moves[start - 1]) == move == before.position.routine_move():
            start -= 1
        words = game.kind.describe_move(before.position, move, Style(), brief=True)
        rows.insert(0, (f"{move} ×{end - start}" if end - start > 1 else move, words))
        end = start
    return rows


def start_of_run(game: Game, moves_made: int) -> int:
    """Where the last so many moves begin. If they only repeat a routine move, earlier repeats count too."""
    moves, start = game.moves, game.move_count - moves_made
    if len(set(moves[start:])) == 1 and game.at(start).position.routine_move() == moves[start]:
        while start and moves[start - 1] == moves[start]:
            start -= 1
    return start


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


def first_example(game: Game, *, unicode: bool = False) -> tuple[str, str]:
    """A move for a newcomer to try, as typed and in words. The game must be in play."""
    routine = game.position.routine_move()
    move = min(game.position.example_moves(), key=lambda move: move == routine)
    return game.position.ways_to_type(move)[0], _in_words(game, move, unicode)


def quick_help(game: Game) -> str:
    """A few lines on how to type moves, with any tip that suits the game's rules."""
    kind = game.kind
    return f"{kind.quick_help}\n{kind.tip(game.rules)}".rstrip()


def seen(game: Game, *, color: bool = False, unicode: bool = False) -> str:
    """What the player has been shown and the board no longer holds."""
    lines = game.kind.seen_lines(game.position, Style())
    return "\n".join(wrapped(line, Style(color, unicode), hanging="  ") for line in lines)


def as_meant(game: Game, line: str) -> str:
    """A line that a person has typed at the prompt.

    Beyond `Position.in_notation`, a line such as `6s 7d` is one move here, where a script would mean two.
    """
    line = game.position.in_notation(with_runs_written_out(line))
    moves, equals, names = line.partition("=")
    words = WORD.findall(moves)
    return "".join([*words, equals, names]) if game.position.are_one_move(words) else line


def _in_words(game: Game, move: str, unicode: bool) -> str:
    return game.kind.describe_move(game.position, move, Style(unicode=unicode))
