"""Playing a seeded game again at the table, with the names taken from the seed."""

import solitaire


def opening_of(game):
    view = game.at(0).view()
    if game.name == "klondike":
        return " ".join(pile["up"][0] for pile in view["piles"])
    return " ".join([*(place["component"] for place in view["places"]), view["fate"]])


def table_twin(game):
    """The game before its first move, as a player with real cards would enter it."""
    return solitaire.deal(game.name, position=opening_of(game), **game.rules)


def play_on_both(seeded, twin, move):
    """Make a move in the seeded game, and in its twin with the names of the cards that it showed."""
    before = seeded.observe()
    seeded.apply(move)
    names = "".join(_new_cards(before, seeded.observe(), move))
    twin.apply(f"{move}={names}" if names else move)


def at_the_table(game):
    """The same game with all its moves, at the table."""
    seeded, twin = game.at(0), table_twin(game)
    for move in game.moves:
        play_on_both(seeded, twin, move)
    return twin


def _new_cards(before, after, move):
    if after.game == "klondike":
        return [now for then, now in zip(before.seen["deck"], after.seen["deck"], strict=True) if now != then]
    board = after.board
    components = [place["component"] for place in board["places"]] if move[0] in "kx" else []
    return [*components, board["fate"]] if board["fate"] else []
