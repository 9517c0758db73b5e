"""Which value of a replay's own table of points its program may have got wrong."""

from solitaire.core.game import Game, replayed
from solitaire.core.protocol import MAX_POINTS
from solitaire.core.rule_options import PointsTable
from solitaire.core.text import listed

_MOST_SHOWN = 3


def doubt_about_table(game: Game, claimed: int) -> str:
    """A sentence with the smallest changes of one value that give the claimed score, or else nothing.

    One game often fits several, so this is no `cause`. The true one comes up in game after game.
    """
    table = game.rules.get("scoring")
    if not isinstance(table, dict):
        return ""
    changes = []
    for key, written in table.items():
        if _score_with(game, table, key, None) == claimed:
            # A rule that a program forgets is likelier than a wrong number, however near.
            changes.append((0, f"without {key}"))
        # A value of 0 is a key left out, which has just been tried.
        if value := _value_that_gives(game, table, key, claimed):
            changes.append((abs(value - written), f"with {key}: {value}"))
    likeliest = [words for _, words in sorted(changes)[:_MOST_SHOWN]]
    return f". The table would give {claimed} {listed(likeliest, 'or')}" if likeliest else ""


def _value_that_gives(game: Game, table: dict[str, int], key: str, claimed: int) -> int | None:
    written = table[key]
    values = [written + 1, written - 1, -written]
    if gain_per_point := _score_with(game, table, key, written + 1) - game.score:
        values.append(written + (claimed - game.score) // gain_per_point)
    for value in values:
        if abs(value) <= MAX_POINTS and _score_with(game, table, key, value) == claimed:
            return value
    return None


def _score_with(game: Game, table: dict[str, int], key: str, value: int | None) -> int:
    """None leaves the key out."""
    changed = {name: points for name, points in table.items() if name != key}
    if value is not None:
        changed[key] = value
    deal = game.deal._replace(rules=game.deal.rules | {"scoring": PointsTable(changed)})
    return replayed(deal, game.moves, game.adjustments).score
