"""Help for a front end at which a person types moves. None of it depends on a card that is unseen."""

from itertools import takewhile

from solitaire.core.extras.advice import moves_text
from solitaire.core.game import Game, kind_of, position_of
from solitaire.core.protocol import Style
from solitaire.core.text import counted

_EXAMPLES = 3
_LONGEST_LIST_OF_MOVES = 30


def board(
    game: Game,
    *,
    height: int,
    earlier: Game | None = None,
    show_hidden: bool = False,
    color: bool = False,
    unicode: bool = False,
) -> str:
    """`Game.board`, drawn more tightly where that brings it nearer to `height` lines.

    Cards that have moved since the `earlier` game are marked `> 7H<`, and those that have turned up `* 7H*`.
    That is this game after fewer moves.
    """
    title = game.board().partition("\n")[0]
    view, earlier_view = game.view(show_hidden=show_hidden), (earlier or game).view()
    body = kind_of(game).guide().draw(view, earlier_view, game.rules, Style(color, unicode), height - 1)
    return "\n".join(line.rstrip() for line in (title, *body))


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
    return {word: _in_words(game, move, unicode) for move in game.legal_moves() for word in _ways(game, move)}


def examples(game: Game, *, unicode: bool = False) -> dict[str, str]:
    """Up to three of `typed_moves`, chosen to show a newcomer different ways to type."""
    routine = routine_move(game)
    others = [move for move in game.legal_moves() if move != routine]
    room = _EXAMPLES - (routine is not None)
    words = []
    for index, move in enumerate(others[:room]):
        ways = _ways(game, move)
        words.append(ways[index % len(ways)])
    words += [word for move in others for word in _ways(game, move) if word not in words]
    meanings = typed_moves(game, unicode=unicode)
    found = {word: meanings[word] for word in words[:room]}
    if routine:
        found[routine] = meanings[routine]
        found |= _repetitions(game, routine, _EXAMPLES - len(found), meanings[routine])
    return found


def routine_move(game: Game) -> str | None:
    """The legal move that takes no decision, if there is one: a turn of the stock, or a forced placement."""
    return kind_of(game).guide().routine_move(position_of(game))


def finishing_moves(game: Game) -> list[str]:
    """The rest of a game in which nothing is left to decide. Otherwise no moves."""
    return kind_of(game).guide().finishing_moves(position_of(game))


def ending(game: Game) -> str:
    """How a finished game ended, with its score. It is empty while the game is in play."""
    return "" if game.status == "playing" else kind_of(game).describe_ending(game)


def _ways(game: Game, move: str) -> list[str]:
    return kind_of(game).guide().ways_to_type(position_of(game), move)


def _in_words(game: Game, move: str, unicode: bool) -> str:
    return kind_of(game).describe_move(position_of(game), move, Style(unicode=unicode))


def _repetitions(game: Game, move: str, wanted: int, meaning: str) -> dict[str, str]:
    """Lines that repeat a move, for a deal that has too few moves to make up the examples."""
    if game.has_unknown_cards:
        # The move can't be tried out, since it may need the names of cards.
        return {}
    later = game.copy()
    later.apply(move)
    found = {}
    for times in range(2, 2 + wanted):
        if move not in later.legal_moves():
            break
        later.apply(move)
        found[" ".join([move] * times)] = f"{meaning} {times} times"
    return found
