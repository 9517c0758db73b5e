"""`solitaire.deal`: every way to start a game that `solitaire new` has."""

import datetime
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence

from solitaire.core.cards import read_deck
from solitaire.core.errors import UsageError
from solitaire.core.game import Game
from solitaire.core.shuffle import clean_seed, random_seed
from solitaire.core.text import quote
from solitaire.games import deal_from_position, find_game, looks_like_cards, make_deal, settle_rules

# A warning belongs to the caller's line.
_CALLER = 2


def deal(
    game: str,
    seed: str | int | None = None,
    *,
    deck: str | Sequence[str] | None = None,
    position: str | None = None,
    source: str | os.PathLike[str] | None = None,
    winnable: bool = False,
    difficulty: str | None = None,
    daily: bool | datetime.date = False,
    **rules: str | int | None,
) -> Game:
    """Deal `game` from one of these, or else from a random seed:

    - a `seed`;
    - a `deck` of 52 card names in dealing order;
    - the text of a `position`: the first cards of a real pack, or a Klondike game under way;
    - a `source`, which is anything that `--deal` takes: `pysol:24`, a file, or the text of a deal. Another
      program's deal gets that program's rules, unless you choose others;
    - the `daily` deal: True for today's, or a date.

    `winnable` and `difficulty` pick among random seeds, and check cards that were named.

    Raises `UsageError` for an unknown game, a bad seed or a bad rule, `UnreadableError` for bad cards,
    `StorageError` for a missing file, and `RequirementError` if named cards are not as winnable or as hard
    as was asked. It warns of a seed that looks like a deal, and of a doubtful position in `source`.
    """
    are_cards_named = seed is not None or deck is not None or position is not None
    # A seed may come with the deck that it deals.
    cards = {"deck": deck} if seed is None else {"seed": seed}
    check_one_source({**cards, "position": position, "source": source, "daily": daily or None})
    warn_of_deals([seed], "source")
    if source is None and not (daily or winnable or difficulty is not None):
        return deal_cards(game, seed, deck=deck, position=position, **rules)

    # These load the solver and the replay reader, which a plain deal doesn't need.
    from solitaire.library.daily import today

    from .request import DealRequest
    from .sources import notes_on_deal, with_source
    from .winnable import demand, read_wish

    if are_cards_named:
        dealt = deal_cards(game, seed, deck=deck, position=position, **rules)
        demand(dealt, read_wish(game, winnable, difficulty))
        return dealt
    day = datetime.date(daily.year, daily.month, daily.day) if isinstance(daily, datetime.date) else today()
    request = DealRequest(
        game, rules=rules, daily=day if daily else None, winnable=bool(winnable), difficulty=difficulty
    )
    if source is not None:
        request = with_source(request, source)
    dealt = request.fulfil().replay.game
    for note in [] if request.deal is None else notes_on_deal(request.deal, dealt):
        warnings.warn(note, stacklevel=_CALLER)
    return dealt


def check_one_source(sources: Mapping[str, object]) -> None:
    """The keys are the names that the user knows the sources of a deal by. None is one that was not given."""
    given = [name for name, source in sources.items() if source is not None]
    if len(given) > 1:
        raise UsageError(f"give {given[0]} or {given[1]}, not both")


def warn_of_deals(seeds: Iterable[object], argument: str) -> None:
    """For a public function to call. `argument` is the one that takes deals."""
    for seed in seeds:
        if isinstance(seed, str) and looks_like_cards(seed):
            message = f"{quote(seed)} was taken as a seed, which deals other cards: pass it as {argument}="
            warnings.warn(message, stacklevel=_CALLER + 1)
            return


def deal_cards(
    game: str,
    seed: str | int | None = None,
    *,
    deck: str | Sequence[str] | None = None,
    position: str | None = None,
    **rules: str | int | None,
) -> Game:
    """`solitaire.deal`, for what takes no search and no other program's reader."""
    kind = find_game(game)
    if position is not None:
        return Game(deal_from_position(kind, position, rules))
    cards = None if deck is None else read_deck(deck if isinstance(deck, str) else " ".join(deck))
    if seed is None and cards is None:
        seed = random_seed()
    text = None if seed is None else clean_seed(str(seed))
    return Game(make_deal(kind, text, cards, settle_rules(kind, rules)))
