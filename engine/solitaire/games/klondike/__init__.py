"""Klondike."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from solitaire.core.cards import DECK
from solitaire.core.deal import Reading
from solitaire.core.errors import ScorePart
from solitaire.core.game import Deal, Game
from solitaire.core.moves.card_names import without_names
from solitaire.core.protocol import GameKind, ResultValues, RuleValues, Style, View
from solitaire.core.shuffle import shuffled

from . import board, help_text, notation
from .rules import MOVES, OPTIONS, Klondike, Rules, describe, settle, why_waste_is_implied

if TYPE_CHECKING:
    from solitaire.core.extras.advice import Hint
    from solitaire.core.extras.cards_played import CardsPlayed
    from solitaire.core.extras.exchange import Exchange
    from solitaire.core.extras.guide import Guide
    from solitaire.core.extras.review import Analysis
    from solitaire.core.extras.search import Budget, Limits, Solution
    from solitaire.core.extras.tutor import Tutor
    from solitaire.core.observation import Observation
    from solitaire.render.scene import Scene


def _deck_from_seed(seed: str) -> tuple[int, ...]:
    return tuple(shuffled(DECK, seed, 1))


class KlondikeKind(GameKind):
    name = "klondike"
    title = "Klondike"
    aliases = ("solitaire",)
    rule_options = OPTIONS
    deck_from_seed = staticmethod(_deck_from_seed)
    plain_moves = frozenset(MOVES)
    quick_help = help_text.QUICK_HELP
    lost_means = "a dead end, where no move can make progress"
    difficulties = ("easy", "medium", "hard")
    opening_cards = "the seven face-up cards, from left to right"
    rules_page = help_text.RULES_PAGE

    def start(self, deal: Deal) -> Klondike:
        if deal.deck is None:
            from .real_cards.table import start

            position = start(deal)
            position.unseen_stock |= deal.unseen
            return position
        return notation.TypedKlondike(deal.deck, Rules.from_values(deal.rules))

    def read_move(self, word: str) -> list[str]:
        return notation.read_move(word)

    def draw_board(self, view: View, rules: RuleValues, style: Style) -> list[str]:
        return board.draw(view, rules, style)

    def settle_rules(self, chosen: RuleValues) -> RuleValues:
        return settle(chosen)

    def describe_rules(self, rules: RuleValues) -> str:
        return describe(rules)

    def implied_rule(self, chosen: RuleValues) -> tuple[str, str] | None:
        cause = why_waste_is_implied(chosen)
        return ("stock", cause) if cause else None

    def describe_ending(self, game: Game) -> str:
        return f"{board.describe_ending(game.status)} Score: {game.score}."

    def describe_move(self, position: Klondike, move: str, style: Style) -> str:
        from .narration import describe_move

        return describe_move(position, without_names(move), style)

    def score_parts(self, deal: Deal, position: Klondike, moves: list[str]) -> list[ScorePart]:
        return self.start(deal).score_parts(moves)

    def other_readings(self, deal: Deal, moves: list[str], claim: ResultValues) -> Iterable[Reading]:
        from .other_readings import other_readings

        return other_readings(deal, moves, claim)

    def picture(self, view: View, rules: RuleValues, *, is_open: bool) -> "Scene":
        from .picture import lay_out

        return lay_out(view, rules, is_open=is_open)

    def seen(self, deal: Deal, position: Any) -> View:
        from .memory import seen

        return seen(deal, position)

    def sample(self, observation: "Observation", seed: str) -> Deal:
        from .memory import sampled_deal

        return sampled_deal(self, observation, seed)

    def read_position(self, text: str, chosen: RuleValues) -> Deal:
        from .real_cards.table import deal_from_text

        return deal_from_text(self, text, chosen)

    def write_position(self, position: Klondike, rules: RuleValues, *, show_hidden: bool) -> str:
        from .real_cards.table import present_position

        return present_position(position, rules, show_hidden=show_hidden)

    def in_hindsight(self, deal: Deal, position: Any) -> Deal:
        from .real_cards.table import in_hindsight

        return in_hindsight(deal, position)

    def cards_played(self, deal: Deal, moves: list[str]) -> "CardsPlayed":
        from .cards_played import cards_played

        return cards_played(self.start(deal), moves)

    def guide(self) -> "Guide":
        from .guide import KlondikeGuide

        return KlondikeGuide(self)

    def solve(self, position: Klondike, limits: "Limits", *, tidy: bool) -> "Solution":
        from .solver.goals import solve

        return solve(position, limits, tidy=tidy)

    def is_search_compiled(self) -> bool:
        from .solver.kernel import IS_COMPILED

        return bool(IS_COMPILED)

    def hint(self, observation: "Observation", effort: float) -> "Hint":
        from .coach.hints import advise
        from .coach.sight import KlondikeSight

        return advise(KlondikeSight.of(observation), effort)

    def is_played_for_score(self, rules: RuleValues) -> bool:
        return rules["scoring"] == "vegas"

    def tutor(self) -> "Tutor":
        from .coach.tutor import TUTOR

        return TUTOR

    def has_difficulty(self, position: Klondike, wanted: str) -> bool:
        from .coach.difficulty.rating import has_difficulty

        return has_difficulty(position, wanted)

    def review(self, game: Game, budget: "Budget", advance: Callable[[], None]) -> "Analysis":
        from .coach.review.reviewing import review

        return review(game, budget, advance)

    def exchange(self) -> "Exchange":
        from .exchange.deals import EXCHANGE

        return EXCHANGE


KIND = KlondikeKind()
