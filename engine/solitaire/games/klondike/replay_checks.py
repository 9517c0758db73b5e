"""Two questions about a Klondike replay: what a failed one may have meant, and which cards one played."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, groupby, product

from solitaire.core.cards import DECK, NAMES, without_names
from solitaire.core.deal import CardPlay, CardsPlayed, Deal, Reading
from solitaire.core.errors import IllegalMoveError, SolitaireError
from solitaire.core.protocol import ResultValues, RuleValue, RuleValues, spells_out_table

from .rules import DEALT_TO, FOUNDATION, MOVES, OPTIONS, TABLEAU_CARDS, TURN, TURNED, Klondike, settle

# The slips of programs that write Klondike games

_STOCK, _DRAW, _PASSES, _SCORING = OPTIONS
_PILE_BY_PILE = list(chain.from_iterable(DEALT_TO))
# For each place in a deck that is dealt row by row: where its card stands in a list of the piles.
_PLACE_AMONG_PILES = [_PILE_BY_PILE.index(place) for place in range(TABLEAU_CARDS)]


def other_readings(deal: Deal, moves: list[str], claim: ResultValues) -> Iterator[Reading]:
    """Of each cause, the likeliest comes first."""
    yield from _with_turn_overs(deal, moves)
    for rules in sorted(_other_rules(deal, moves, claim), key=partial(_distance, deal.rules)):
        # A position may not fit these rules.
        with suppress(SolitaireError):
            if deal.position is not None:
                deal.kind.read_position(deal.position, rules)
            yield Reading("rules", deal._replace(rules=rules), moves)
    if deal.deck and deal.seed is None:
        for deck, condition in _other_decks(deal.deck):
            yield Reading("deck-order", deal._replace(deck=tuple(deck)), moves, condition)


def _with_turn_overs(deal: Deal, moves: list[str]) -> Iterator[Reading]:
    if deal.rules["stock"] != "waste":
        return
    position = _start(deal)
    added = []

    def completed() -> Iterator[str]:
        # Each move is made before the next is asked for, so `position` is up to date.
        for count, move in enumerate(moves):
            if not position.stock.face_down and move.startswith(TURN):
                added.append(count)
                yield TURN
            yield move

    made: list[str] = []
    try:
        position.apply_all(completed(), made)
    except IllegalMoveError:
        return
    condition = "if turning the waste over were written as a d of its own, which turns no card"
    if len(made) > len(moves):
        yield Reading("turn-over", deal, made, condition, tuple(added))
    # One that no turn follows shows only in the claim.
    if not position.stock.face_down and position.stock.can_turn():
        yield Reading("turn-over", deal, [*made, TURN], condition, tuple(added))


def _other_rules(deal: Deal, moves: list[str], claim: ResultValues) -> Iterator[RuleValues]:
    """Those under which the moves are legal, and the claim may be true."""
    for stock, draw in product(_STOCK.words, _DRAW.numbers):
        rules: RuleValues = {**deal.rules, "stock": stock, "draw": draw, "passes": "unlimited"}
        end = _start(deal._replace(rules=rules))
        try:
            end.apply_all(moves, [])
        except IllegalMoveError:
            continue
        scorings = [rules["scoring"]]
        if claim.get("score") not in (None, end.score):
            # The written scoring stays in, since adjustments may explain the difference.
            scorings += [name for name in _likeliest_scorings(rules) if name != rules["scoring"]]
        for scoring in scorings:
            scored = rules | {"scoring": scoring}
            for passes in _pass_limits(deal.rules, scored, used=end.stock.pass_number):
                if (other := scored | {"passes": passes}) != deal.rules:
                    yield other


def _likeliest_scorings(written: RuleValues) -> Sequence[str]:
    """`standard` and `windows` often agree. A program with a table of its own more likely follows Windows."""
    return ("windows", "standard", "vegas") if spells_out_table(written) else _SCORING.words


def _pass_limits(written: RuleValues, other: RuleValues, used: int) -> list[RuleValue]:
    """The limits to try with the `other` rules, in order. A limit is raised no further than it has to be."""
    if other["stock"] == "cycle":
        return ["unlimited"]
    expected = [written["passes"]]
    if written["passes"] == _default_passes(written):
        # The file may have left the limit out, and the other rules may imply a stricter one.
        expected.append(_default_passes(other))
    numbers = sorted(limit for limit in expected if isinstance(limit, int))
    # A game that is lost in its last pass may still be playing with one more.
    enough = [limit for limit in (*numbers, used, used + 1) if limit >= used and limit in _PASSES.numbers]
    return [*dict.fromkeys(enough), "unlimited"] if numbers else ["unlimited", *enough]


def _default_passes(rules: RuleValues) -> RuleValue:
    return settle({name: value for name, value in rules.items() if name != "passes"})["passes"]


def _distance(written: RuleValues, other: RuleValues) -> tuple[int, bool]:
    """Orders other rules: the fewest changes beside the pass limit first, then those that keep a limit."""
    changes = sum(other[name] != written[name] for name in written if name != "passes")
    drops_limit = other["passes"] == "unlimited" and written["passes"] != "unlimited"
    return changes, drops_limit


def _other_decks(listed: Sequence[int]) -> Iterator[tuple[list[int], str]]:
    piles, stock = list(listed[:TABLEAU_CARDS]), list(listed[TABLEAU_CARDS:])
    backwards = list(listed[::-1])
    by_pile = "if its deck were read pile by pile"
    advice = "list it row by row, from pile 1's card to the stock's last"
    yield _row_by_row(piles) + stock, f"{by_pile}: list it row by row, as it is dealt"
    yield backwards, f"if its deck were read from the other end: {advice}"
    yield (
        piles + stock[::-1],
        "if its stock were read from the other end: card 29 of the deck is the first to be turned",
    )
    yield _row_by_row(piles) + stock[::-1], f"{by_pile}, and its stock from the other end: {advice}"
    yield _row_by_row(backwards) + backwards[TABLEAU_CARDS:], f"{by_pile}, from the other end: {advice}"


def _row_by_row(pile_by_pile: Sequence[int]) -> list[int]:
    return [pile_by_pile[place] for place in _PLACE_AMONG_PILES]


def _start(deal: Deal) -> Klondike:
    position = deal.start()
    assert isinstance(position, Klondike)
    return position


# The cards played. Turns, and moves among the piles that turn up nothing, play none.

_LEAVES_THE_STOCK = {card: CardPlay(f"{NAMES[card]} leaves the stock", final=True) for card in DECK}
_GOES_HOME = {card: CardPlay(f"{NAMES[card]} goes home", final=False) for card in DECK}
_TURNS_UP = [CardPlay(f"pile {pile + 1} turns up a card", final=True) for pile in range(7)]


def cards_played(deal: Deal, moves: list[str]) -> CardsPlayed:
    """The moves must be legal."""
    position = _start(deal)
    plays: list[CardPlay] = []
    taken_back: set[CardPlay] = set()
    home_at_start = set(filter(position.is_home, DECK)) if position.total else set()
    for are_turns, run in groupby(moves, lambda move: move.startswith(TURN)):
        if are_turns:
            position.apply_all(run, [])
            continue
        for move in run:
            source, target = MOVES[without_names(move)]
            card = position.cards_at(source)[-1]
            face_down = len(position.down[source]) if source < TURNED else 0
            position.apply(move)
            if source == TURNED:
                plays.append(_LEAVES_THE_STOCK[card])
            if target == FOUNDATION and card not in home_at_start:
                plays.append(_GOES_HOME[card])
            if source >= FOUNDATION:
                taken_back.add(_GOES_HOME[card])
                plays = [play for play in plays if play != _GOES_HOME[card]]
            if face_down and len(position.down[source]) < face_down:
                plays.append(_TURNS_UP[source])
    return CardsPlayed(tuple(plays), frozenset(taken_back))
