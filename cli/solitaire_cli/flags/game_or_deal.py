"""The game that `hint` and `solve` are asked about: a saved one, or one from --deal that is never saved."""

import os
from typing import Annotated

import typer

from solitaire import UsageError
from solitaire.library.saved_game import SavedGame

from .rules import RuleChoices

UnsavedDeal = Annotated[
    str | None,
    typer.Option(
        "--deal", metavar="X", help="A position or a deal, as for new, in place of a game. No game is saved."
    ),
]


def game_or_deal(file: str | None, deal: str | None, rules: RuleChoices) -> SavedGame:
    if deal is None:
        if chosen := [name for name, value in rules.items() if value is not None]:
            raise UsageError(f"--{chosen[0]} needs --deal: a saved game has its own rules")
        return SavedGame.open(file)
    if file not in (None, os.environ.get("SOLITAIRE_FILE")):
        raise UsageError("give --file or --deal, not both")
    return _dealt(deal, rules)


def _dealt(deal: str, rules: RuleChoices) -> SavedGame:
    from dataclasses import replace

    from solitaire.dealing.request import DealRequest
    from solitaire.dealing.sources import game_of_deal, with_source
    from solitaire.games import DEFAULT_GAME

    from .new_game import deal_game

    request = with_source(DealRequest(DEFAULT_GAME, rules=rules), deal)
    request = replace(request, game=game_of_deal(request.deal or ""))
    return SavedGame(deal_game(request, shows_board=False))
