"""From the options of `new` and `play` to a fresh game."""

import os
from typing import TYPE_CHECKING, NamedTuple

import solitaire
from solitaire.core.cards import WORD, names
from solitaire.core.errors import SolitaireError, StorageError, UsageError
from solitaire.core.game import Game, deal_of
from solitaire.games import find_game
from solitaire.replay.model import Replay

from . import output
from .reading import read_text

if TYPE_CHECKING:
    from solitaire.games.klondike.exchange.deals import ImportedDeal

RuleChoices = dict[str, str | int | None]


class DealRequest(NamedTuple):
    game: str
    rules: RuleChoices
    seed: str | None = None
    player: str | None = None
    # What was given to --deal.
    deal: str | None = None
    must_be_winnable: bool = False


def rule_choices(stock: str | None, draw: str | None, passes: str | None, scoring: str | None) -> RuleChoices:
    return {"stock": stock, "draw": draw, "passes": passes, "scoring": scoring}


def deal_game(request: DealRequest) -> Replay:
    if request.deal is not None and request.seed is not None:
        raise UsageError("give --seed or --deal, not both")
    brought = None if request.deal is None else _bring(request.deal)
    rules, cause = request.rules, ""
    if (
        brought
        and brought.is_from_program
        and rules.get("stock") is None
        and "stock" in find_game(request.game).rule_names
    ):
        rules, cause = rules | {"stock": "waste"}, "A deal from another program"
    game = solitaire.deal(request.game, request.seed, deck=names(brought.deck) if brought else None, **rules)
    if request.must_be_winnable:
        game = _winnable(game, is_random=request.seed is None and not brought)
    if request.rules.get("stock") is None and game.rules.get("stock") == "waste":
        is_limited = str(request.rules.get("passes")).strip().isdigit()
        cause = cause or ("A pass limit" if is_limited else "Vegas scoring")
        output.note(
            f"{cause} implies --stock waste: playing {deal_of(game).kind.describe_rules(game.rules)}."
        )
    return Replay(
        game, player=(request.player or "").strip() or None, source=brought.source if brought else None
    )


def _winnable(game: Game, *, is_random: bool) -> Game:
    from . import searching

    if not is_random:
        searching.demand_winnable(game)
        return game
    while not searching.is_quickly_won(game):
        game = solitaire.deal(game.name, None, deck=None, **game.rules)
    return game


def _bring(given: str) -> "ImportedDeal":
    from solitaire.games.klondike.exchange.deals import read_deal

    is_number = given.strip().lower().startswith("pysol:")
    if given != "-" and (is_number or not os.path.exists(given)):
        if not is_number and _is_like_a_path(given):
            raise StorageError("there is no such file, and the text is no deal either", file=given)
        return read_deal(given)
    try:
        brought = read_deal(read_text(given))
    except SolitaireError as error:
        error.file = given
        raise
    name = os.fsencode(os.path.basename(given)).decode(errors="replace")
    is_plain = given == "-" or brought.source.startswith("pysol:")
    return brought if is_plain else brought._replace(source=f"{brought.source} in {name}")


def _is_like_a_path(text: str) -> bool:
    if text.lstrip().startswith("{") or text.strip().isdigit():
        return False
    words = WORD.findall(text)
    return len(words) == 1 or (len(words) < 10 and ("/" in text or "." in text))
