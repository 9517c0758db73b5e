"""From the options of `new` and `play` to a fresh game."""

from typing import NamedTuple

import solitaire
from solitaire.game import deal_of
from solitaire.replay.model import Replay
from solitaire.text import printable

from . import output


class DealRequest(NamedTuple):
    game: str
    rules: dict[str, str | int | None]
    seed: str | None = None
    player: str | None = None


def deal_game(request: DealRequest) -> Replay:
    game = solitaire.deal(request.game, request.seed, deck=None, **request.rules)
    if request.rules.get("stock") is None and game.rules.get("stock") == "waste":
        cause = "Vegas scoring" if request.rules.get("passes") in (None, "unlimited") else "A pass limit"
        rules = deal_of(game).kind.describe_rules(game.rules)
        output.note(printable(f"{cause} implies --stock waste: playing {rules}."))
    return Replay(game, player=(request.player or "").strip() or None)


def rule_choices(
    stock: str | None, draw: str | None, passes: str | None, scoring: str | None
) -> dict[str, str | int | None]:
    return {"stock": stock, "draw": draw, "passes": passes, "scoring": scoring}
