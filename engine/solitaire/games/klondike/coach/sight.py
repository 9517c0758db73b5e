"""What a player has seen. This is the only door between a game and the advisers, who never get the game."""

from collections import Counter
from typing import NamedTuple

from solitaire.core.cards import DECK, rank_of
from solitaire.core.game import Game, deal_of, position_of

from ...superstition.position import PLACES, Superstition
from ..rules import Rules


class KlondikeSight(NamedTuple):
    rules: Rules
    # The cards in dealing order, with None for each one that was never shown.
    deck: tuple[int | None, ...]
    moves: tuple[str, ...]

    def unseen(self) -> list[int]:
        return sorted(set(DECK).difference(self.deck))


class SuperstitionSight(NamedTuple):
    """Cards are ranks here, since suits decide nothing."""

    round: int
    phase: str
    score: int
    components: tuple[int, ...]
    fates: tuple[int | None, ...]
    turns: tuple[int, ...]
    shown: int | None
    # The face-down Hand holds the `known` cards and `unknown` more. Those and the Deck make up `pool`.
    known: tuple[int, ...]
    unknown: int
    pool: tuple[int, ...]


def see_klondike(game: Game) -> KlondikeSight:
    deal, unseen = deal_of(game), set(position_of(game).unseen())
    deck = tuple(None if card in unseen else card for card in deal.deck or ())
    return KlondikeSight(Rules.from_values(deal.rules), deck, tuple(game.moves))


def see_superstition(game: Game) -> SuperstitionSight:
    position = position_of(game)
    assert isinstance(position, Superstition)
    known = Counter(map(rank_of, position.kept_in_hand()))
    shown = position.shown_fate()
    return SuperstitionSight(
        round=position.round,
        phase=position.phase,
        score=position.score,
        components=tuple(map(rank_of, position.components)),
        fates=tuple(rank_of(position.fates[at]) if at in position.fates else None for at in PLACES),
        turns=tuple(position.turns),
        shown=None if shown is None else rank_of(shown),
        known=tuple(sorted(known.elements())),
        unknown=len(position.face_down_hand()) - known.total(),
        pool=tuple(sorted((Counter(map(rank_of, position.unseen())) - known).elements())),
    )
