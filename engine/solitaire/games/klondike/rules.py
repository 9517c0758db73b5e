"""The rules of Klondike: the options, the stock, the moves, why a move is refused, and the dead end.

Play, replays and every answer of the solver go through `Klondike`. The points are in `scoring`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

from solitaire.core.cards import (
    DECK,
    KING,
    SUIT_CARDS,
    SUIT_NAMES,
    SUIT_OF,
    SUITS,
    fits_on,
    label,
    names,
    rank_of,
)
from solitaire.core.errors import IllegalMoveError, RuleError, ScorePart, UnreadableError
from solitaire.core.game import Adjustment
from solitaire.core.protocol import PointsTable, Position, RuleOption, RuleValues, Status
from solitaire.core.text import counted, quote

from .masks import KINGS, Outline, cards_that_fit_on, home_cards, next_up, single_cards, top_cards
from .scoring import Event, Scoring, read_table, score_parts, scoring_of

# The options

OPTIONS = (
    RuleOption(
        "stock",
        default="cycle",
        words=("cycle", "waste"),
        help="cycle (the default) has no waste pile; waste is as in Windows.",
    ),
    RuleOption("draw", default=3, numbers=range(1, 4), help="Cards per turn. Default: 3."),
    RuleOption(
        "passes",
        default="unlimited",
        numbers=range(1, 100),
        words=("unlimited",),
        help="Trips through the stock. A number implies waste.",
    ),
    RuleOption(
        "scoring",
        default="standard",
        words=("standard", "vegas", "windows"),
        read_table=read_table,
        help="vegas implies waste, with as many passes as cards per turn. FILE gives its rules.scoring.",
    ),
)
_DEFAULTS: RuleValues = {option.name: option.default for option in OPTIONS}


def settle(chosen: RuleValues) -> RuleValues:
    """Every rule, with the defaults that follow from those chosen."""
    rules = _DEFAULTS | chosen
    if why_waste_is_implied(chosen):
        rules["stock"] = "waste"
    if rules["stock"] == "cycle" and rules["passes"] != "unlimited":
        raise RuleError.about(
            "passes", "the cycle stock goes round without passes: drop the pass limit or use the waste stock"
        )
    if "passes" not in chosen and rules["scoring"] == "vegas" and rules["stock"] == "waste":
        rules["passes"] = rules["draw"]
    return rules


def why_waste_is_implied(chosen: RuleValues) -> str | None:
    if "stock" in chosen:
        return None
    if isinstance(chosen.get("passes"), int):
        return "A pass limit"
    return "Vegas scoring" if chosen.get("scoring") == "vegas" else None


def describe(rules: RuleValues) -> str:
    passes = rules["passes"]
    parts = [f"{rules['stock']} stock", f"draw {rules['draw']}"]
    if rules["stock"] == "waste":
        parts.append(counted(passes, "pass", "passes") if isinstance(passes, int) else "unlimited passes")
    return ", ".join([*parts, f"{scoring_name(rules)} scoring"])


def scoring_name(rules: RuleValues) -> str:
    scoring = rules["scoring"]
    return PointsTable(scoring).label if isinstance(scoring, dict) else str(scoring)


class Rules(NamedTuple):
    """Settled options, as the engine uses them. `passes` is None if there is no limit."""

    cycle: bool
    draw: int
    passes: int | None
    scoring: Scoring

    @classmethod
    def from_values(cls, values: RuleValues) -> "Rules":
        draw, passes = values["draw"], values["passes"]
        assert isinstance(draw, int)
        return cls(
            cycle=values["stock"] == "cycle",
            draw=draw,
            passes=passes if isinstance(passes, int) else None,
            scoring=scoring_of(values["scoring"], draw),
        )


# The stock


class Stock:
    """`face_down` ends with the next card to turn, and `turned` with the card that can be played."""

    __slots__ = ("draw", "face_down", "is_cycle", "never_turned", "pass_number", "rules", "turned")

    def __init__(self, face_down: list[int], rules: Rules) -> None:
        self.rules = rules
        # A turn is the commonest move, and reads these quicker here than in `rules`.
        self.draw, self.is_cycle = rules.draw, rules.cycle
        self.face_down = face_down
        self.turned: list[int] = []
        self.pass_number = 1
        # How many of the next cards in `face_down` have not been shown yet.
        self.never_turned = len(face_down)

    def copy(self) -> "Stock":
        other = Stock(self.face_down.copy(), self.rules)
        other.turned = self.turned.copy()
        other.pass_number = self.pass_number
        other.never_turned = self.never_turned
        return other

    def can_turn(self) -> bool:
        return bool(self.face_down or (self.turned and self.pass_number != self.rules.passes))

    def turn(self) -> bool:
        """Turn once, and say whether that turned the waste over. The caller checks `can_turn`."""
        face_down, draw = self.face_down, self.draw
        if self.is_cycle:
            # The turned cards go under the stock, and the next ones keep their order.
            face_down[:0] = self.turned
            self.turned = face_down[-draw:]
            del face_down[-draw:]
        elif not face_down:
            self.face_down, self.turned = self.turned[::-1], []
            self.pass_number += 1
            return True
        else:
            # The cards are dealt one by one, so the last of them ends on top. A loop or a slice is slower.
            turned = self.turned
            turned.append(face_down.pop())
            if draw > 1 and face_down:
                turned.append(face_down.pop())
                if draw > 2 and face_down:
                    turned.append(face_down.pop())
        if self.never_turned:
            self.never_turned = self.never_turned - draw if self.never_turned > draw else 0
        return False

    def visible(self) -> list[int]:
        """The turned cards on show, the playable one first."""
        return self.turned[: -self.rules.draw - 1 : -1]

    def unseen(self) -> list[int]:
        return self.face_down[len(self.face_down) - self.never_turned :]

    def reachable(self) -> Iterator[tuple[int, int]]:
        """Each card that turning alone makes playable, with the number of turns, the soonest first."""
        stock = self.copy()
        found = set()
        size = len(self.face_down) + len(self.turned)
        # By then a cycle has come round, and a waste has ended this pass and shown a whole new one.
        enough = size + 1 if self.rules.cycle else 2 * (size // self.rules.draw + 2)
        for turns in range(enough + 1):
            if stock.turned and stock.turned[-1] not in found:
                found.add(stock.turned[-1])
                yield stock.turned[-1], turns
            if not stock.can_turn():
                return
            stock.turn()


# Places and moves

# The piles are places 0 to 6. As a source, FOUNDATION + suit is that suit's foundation.
TURNED = 7
FOUNDATION = 8
_PILES = {str(pile + 1): pile for pile in range(7)}
_FOUNDATIONS = {f"f{letter.lower()}": FOUNDATION + suit for suit, letter in enumerate(SUITS)}
_SOURCES = {"w": TURNED} | _PILES | _FOUNDATIONS
TARGETS = _PILES | {"f": FOUNDATION}

TURN = "d"
# Every canonical move, such as "35", "wf" or "fh5", with its source and its target. A turn has neither.
MOVES = {TURN: (-1, -1)} | {
    source_name + target_name: (source, target)
    for source_name, source in _SOURCES.items()
    for target_name, target in TARGETS.items()
    if source < FOUNDATION or target < FOUNDATION
}
MOVE_NAMES = {places: move for move, places in MOVES.items()}

# Looking these up is quicker than working them out for each move.
_RANK_OF = [rank_of(card) for card in DECK]
_KINGS = DECK[-4:]
_CARDS_THAT_FIT_ON = [[card for card in DECK if fits_on(card, under)] for under in DECK]

TABLEAU_CARDS = 28
# For each pile, the places in the deck of its cards, bottom first. The deal goes row by row.
DEALT_TO = (
    (0,),
    (1, 7),
    (2, 8, 13),
    (3, 9, 14, 18),
    (4, 10, 15, 19, 22),
    (5, 11, 16, 20, 23, 25),
    (6, 12, 17, 21, 24, 26, 27),
)


# The position


class Klondike(Position):
    """Each pile is its face-down cards, `down`, under its face-up run, `up`. Both are bottom first."""

    __slots__ = ("best_total", "down", "foundations", "rules", "score", "stock", "total", "up")

    def __init__(self, deck: Sequence[int], rules: Rules) -> None:
        self.rules = rules
        self.down = [[deck[place] for place in places] for places in DEALT_TO]
        self.up = [[cards.pop()] for cards in self.down]
        self.stock = Stock(list(reversed(deck[TABLEAU_CARDS:])), rules)
        # Each suit's number of cards at home.
        self.foundations = [0, 0, 0, 0]
        # The number of cards at home, now and at most so far.
        self.total = self.best_total = 0
        self.score = rules.scoring.starting_score(0)

    @classmethod
    def copy_of(cls, other: "Klondike") -> Self:
        position = cls.__new__(cls)
        position.rules, position.score = other.rules, other.score
        position.down = [cards.copy() for cards in other.down]
        position.up = [cards.copy() for cards in other.up]
        position.stock = other.stock.copy()
        position.foundations = other.foundations.copy()
        position.total, position.best_total = other.total, other.best_total
        return position

    def copy(self) -> Self:
        return self.copy_of(self)

    def after(self, moves: Iterable[str]) -> Self:
        """A separate position, in which these moves have been made."""
        position = self.copy()
        position.apply_all(moves, [])
        return position

    def up_to_first(self, moves: list[str], is_last: Callable[[Self, str], object]) -> list[str]:
        """The moves as far as the first that `is_last` in the position before it, or else all of them."""
        position = self.copy()
        for count, move in enumerate(moves, start=1):
            if is_last(position, move):
                return moves[:count]
            position.apply(move)
        return moves

    def cards_at(self, source: int) -> list[int]:
        """The face-up cards of a source, ending with its top card."""
        if source < TURNED:
            return self.up[source]
        if source == TURNED:
            return self.stock.turned
        suit = source - FOUNDATION
        height = self.foundations[suit]
        # No card comes down once the game is won.
        return [SUIT_CARDS[suit][height - 1]] if height and self.total < 52 else []

    def fits_foundation(self, card: int) -> bool:
        return self.foundations[SUIT_OF[card]] == rank_of(card)

    def is_home(self, card: int) -> bool:
        return self.foundations[SUIT_OF[card]] > rank_of(card)

    def piles_taking(self, card: int) -> list[int]:
        is_king = rank_of(card) == KING
        return [pile for pile, up in enumerate(self.up) if (fits_on(card, up[-1]) if up else is_king)]

    def movable(self, cards: list[int], source: int, target: int) -> int:
        """How many of a source's cards go to the target: 0 if the move is illegal."""
        if not cards:
            return 0
        if target == FOUNDATION:
            return self.fits_foundation(cards[-1])
        pile = self.up[target]
        # A run falls one rank at a time, so the ranks tell how many of its cards would have to move.
        count = (_RANK_OF[pile[-1]] if pile else KING + 1) - _RANK_OF[cards[-1]]
        if count < 1 or count > (len(cards) if source < TURNED else 1):
            return 0
        return count if not pile or cards[-count] in _CARDS_THAT_FIT_ON[pile[-1]] else 0

    def moved_card(self, move: str) -> int:
        """The card that a legal move other than a turn picks up. Of a run, it is the highest."""
        source, target = MOVES[move]
        cards = self.cards_at(source)
        return cards[-self.movable(cards, source, target)]

    def legal_moves(self) -> list[str]:
        piles_for: dict[int, list[int]] = {}
        for pile, up in enumerate(self.up):
            for card in _CARDS_THAT_FIT_ON[up[-1]] if up else _KINGS:
                piles_for.setdefault(card, []).append(pile)
        moves = [TURN] if self.stock.can_turn() else []
        for source in _SOURCES.values():
            if cards := self.cards_at(source):
                if source < FOUNDATION and self.fits_foundation(cards[-1]):
                    moves.append(MOVE_NAMES[source, FOUNDATION])
                for card in cards if source < TURNED else cards[-1:]:
                    if card in piles_for:
                        moves += [MOVE_NAMES[source, pile] for pile in piles_for[card]]
        return moves

    def apply(self, move: str) -> str:
        made: list[str] = []
        self.apply_all((move,), made)
        return made[0]

    def apply_all(self, moves: Iterable[str], made: list[str]) -> None:
        events: list[Event] = []
        pass_number = self.stock.pass_number
        try:
            self.move_cards(moves, made, events)
        finally:
            # The moves before an illegal one stand, and so they score.
            if events:
                self.score = self.rules.scoring.score_after(events, self.score, pass_number)

    def move_cards(self, moves: Iterable[str], made: list[str], events: list[Event]) -> None:
        """Make moves until one is refused. Each goes into `made`, and what it scores into `events`."""
        # Verifying spends most of its time in this loop, hence the local names.
        stock, up, down, foundations = self.stock, self.up, self.down, self.foundations
        for move in moves:
            if move == TURN:
                if not (stock.face_down or stock.can_turn()):
                    raise IllegalMoveError(why_illegal(self, move))
                if stock.turn():
                    events.append("turn_over")
                made.append(move)
                continue
            try:
                source, target = MOVES[move]
            except KeyError:
                move = self.canonical_move(move)
                source, target = MOVES[move]
            if source == TURNED:
                cards = stock.turned
            else:
                cards = up[source] if source < TURNED else self.cards_at(source)
            if target == FOUNDATION:
                if not cards or foundations[SUIT_OF[cards[-1]]] != _RANK_OF[cards[-1]]:
                    raise IllegalMoveError(why_illegal(self, move))
                foundations[SUIT_OF[cards.pop()]] += 1
                events.append("waste_to_foundation" if source == TURNED else "pile_to_foundation")
                self.total = total = self.total + 1
                if total > self.best_total:
                    self.best_total = total
                    if total == 52:
                        events.append("win")
            else:
                pile = up[target]
                # Most moves take one card to a card, which is quick to tell.
                if cards and pile and cards[-1] in _CARDS_THAT_FIT_ON[pile[-1]]:
                    pile.append(cards.pop())
                elif count := self.movable(cards, source, target):
                    pile += cards[-count:]
                    del cards[-count:]
                else:
                    raise IllegalMoveError(why_illegal(self, move))
                if source == TURNED:
                    events.append("waste_to_pile")
                elif source >= FOUNDATION:
                    foundations[source - FOUNDATION] -= 1
                    self.total -= 1
                    events.append("foundation_to_pile")
            if not cards and source < TURNED and down[source]:
                cards.append(down[source].pop())
                events.append("turn_up")
            made.append(move)

    def canonical_move(self, word: str) -> str:
        """The move for a word that is not in `MOVES`. The subclass in `notation` knows such words."""
        raise UnreadableError(f"{quote(word)} is not a canonical move")

    def adjust(self, points: int) -> None:
        self.score = self.rules.scoring.lifted(self.score + points)

    def score_parts(self, moves: list[str], adjustments: Iterable[Adjustment]) -> list[ScorePart]:
        """How the score comes about, if these legal moves are made from here."""
        position, done = self.copy(), 0
        events: list[Any] = []
        for adjustment in adjustments:
            position.move_cards(moves[done : adjustment.after], [], events)
            events.append(adjustment.points)
            done = adjustment.after
        position.move_cards(moves[done:], [], events)
        return score_parts(self.rules.scoring, events, self.score, self.stock.pass_number)

    def status(self) -> Status:
        if self.total == 52:
            return "won"
        return "playing" if can_progress(self) else "lost"

    def outline(self) -> Outline:
        in_play = home_cards(self.foundations) | sum(1 << card for up in self.up for card in up)
        covering = sum(1 << up[0] for down, up in zip(self.down, self.up, strict=True) if down)
        # A king at the bottom of a pile is as well off as a king that was moved there.
        bases = covering | sum(1 << up[0] for up in self.up if up and rank_of(up[0]) != KING)
        return Outline(in_play, bases, covering, open_piles=7 - bases.bit_count())

    def unseen(self) -> list[int]:
        return [card for cards in self.down for card in cards] + self.stock.unseen()

    def replace_hidden(self, replacements: Mapping[int, int]) -> None:
        """Put other cards in the places of some face-down, stock or turned ones."""
        for cards in (*self.down, self.stock.face_down, self.stock.turned):
            cards[:] = [replacements.get(card, card) for card in cards]

    def view(self, show_hidden: bool = False) -> dict[str, Any]:
        stock = self.stock
        view: dict[str, Any] = {
            "piles": [
                {"down": len(down), "up": names(up)} for down, up in zip(self.down, self.up, strict=True)
            ],
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
            "turned": names(stock.visible()),
            "stock": len(stock.face_down),
            "waste": len(stock.turned),
            "pass": stock.pass_number,
        }
        if show_hidden:
            view["hidden"] = {
                "piles": [names(down) for down in self.down],
                "stock": names(reversed(stock.face_down)),
                "waste": names(reversed(stock.turned[: -self.rules.draw])),
            }
        return view


# Why a move is refused

GAME_IS_WON = "the game is won, so there are no more moves"
_RANK_WORDS = {1: "an ace", 8: "an 8", 11: "a jack", 12: "a queen", 13: "a king"}


def why_illegal(position: Klondike, move: str) -> str:
    """In words that teach the rule."""
    if position.total == 52:
        return GAME_IS_WON
    stock = position.stock
    if move == TURN:
        if stock.turned:
            last = stock.pass_number
            return f"the stock is empty and this is the last pass ({last} of {last})"
        return "no card is left to turn"
    source, target = MOVES[move]
    cards = position.cards_at(source)
    if not cards:
        if source == TURNED:
            return "no card is turned" + (": turn the stock with d" if stock.face_down else "")
        if source < TURNED:
            return f"pile {source + 1} is empty"
        return f"the {SUIT_NAMES[source - FOUNDATION]} foundation is empty"
    if source == target:
        return f"pile {source + 1} can't move onto itself"
    if target == FOUNDATION:
        top = cards[-1]
        return f"{label(top)} can't go to its foundation, which needs {foundation_needs(position, top)}"
    return why_not_on_pile(cards if source < TURNED else cards[-1:], position.up[target], target)


def why_not_on_pile(run: list[int], pile: list[int], target: int) -> str:
    if not pile:
        return f"{label(run[0])} can't go to pile {target + 1}: only a king fills an empty pile"
    under = pile[-1]
    for card in run:
        if rank_of(card) + 1 == rank_of(under):
            return f"{label(card)} can't go on {label(under)}: colours must alternate"
    rule = "piles build down, one rank at a time"
    if len(run) == 1:
        return f"{label(run[0])} can't go on {label(under)}: {rule}"
    return f"no card from {label(run[0])} to {label(run[-1])} can go on {label(under)}: {rule}"


def foundation_needs(position: Klondike, card: int) -> str:
    rank = position.foundations[SUIT_OF[card]] + 1
    return _RANK_WORDS.get(rank, f"a {rank}") + " next"


# The dead end


def can_progress(position: Klondike) -> bool:
    """Whether any sequence of moves turns up a card, plays a turned card, or gets more cards home than ever.

    The answer is exact. Sets of cards are bit masks here (see `masks`).
    """
    # Most positions allow progress in one move, which spares them the search.
    home = home_cards(position.foundations)
    wanted_home = next_up(home)
    placeable = covering = 0
    for down, up in zip(position.down, position.up, strict=True):
        placeable |= cards_that_fit_on(up[-1]) if up else KINGS
        if down:
            covering |= 1 << up[0]
        if up and position.total == position.best_total and wanted_home & (1 << up[-1]):
            return True
    if covering & placeable:
        return True
    reachable = 0
    for card, _ in position.stock.reachable():
        reachable |= 1 << card
        if reachable & (wanted_home | placeable):
            return True
    return _search_for_progress(position, home, reachable)


def _search_for_progress(position: Klondike, home: int, reachable: int) -> bool:
    """`reachable` are the cards that turning the stock offers.

    Short of progress, only two things can change: which cards are home, and which piles have lost their last
    dealt card. So the search runs over those alone.
    """
    start = position.outline(), home
    seen, pending = {start}, [start]
    while pending:
        outline, home = pending.pop()
        free, placeable = outline.free_and_placeable(home)
        wanted_home = next_up(home)
        rising = wanted_home & free
        turns_up_a_card = outline.covering & (placeable | rising)
        plays_a_turned_card = reachable & (placeable | wanted_home)
        sets_a_new_high = rising and home.bit_count() == position.best_total
        if turns_up_a_card or plays_a_turned_card or sets_a_new_high:
            return True
        # A card comes down from its foundation, a pile's last dealt card moves away, or a card goes home.
        following = [(outline, home ^ card) for card in single_cards(top_cards(home) & placeable)]
        following += [(outline.after_exit(card), home) for card in single_cards(outline.bases & placeable)]
        following += [(outline.after_exit(card), home | card) for card in single_cards(rising)]
        for case in following:
            if case not in seen:
                seen.add(case)
                pending.append(case)
    return False
