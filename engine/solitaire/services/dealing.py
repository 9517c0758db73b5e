"""From a player's wishes to a fresh game."""

import os
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from solitaire.core.errors import RequirementError, SolitaireError, UndecidedError, UsageError
from solitaire.core.game import Game, deal_of, kind_of
from solitaire.core.protocol import GameKind, RuleValues
from solitaire.core.search import Budget
from solitaire.core.shuffle import clean_seed, random_seed
from solitaire.core.text import quote
from solitaire.games import RuleChoices, find_game, make_deal, read_rules, settle_rules
from solitaire.replay.model import Replay

from .foreign_deals import is_game_number, read_deal, with_usual_rules
from .solving import solve_within

# A random deal that resists this long is dropped for the next, which is quicker than finishing it.
_BUDGET_FOR_A_RANDOM_DEAL = Budget(None, 50_000)


class ImpliedRule(NamedTuple):
    """A rule that was not chosen and is not the default, such as the stock that Vegas scoring implies."""

    name: str
    cause: str


class Dealt(NamedTuple):
    replay: Replay
    implied: ImpliedRule | None = None


@dataclass(frozen=True)
class DealRequest:
    """What to deal: a `seed`, the text of a `deal` from another program, or else a random seed.

    `deal_file` is the file that the text was read from, for errors and for the replay's `source`.
    `preferred_rules` fill in what `rules` leaves open, as far as the game has them and they fit.
    """

    game: str
    _: KW_ONLY
    rules: RuleChoices = field(default_factory=dict)
    preferred_rules: RuleChoices = field(default_factory=dict)
    seed: str | None = None
    deal: str | None = None
    deal_file: str | None = None
    winnable: bool = False
    player: str | None = None

    def fulfil(self) -> Dealt:
        """Deal the game.

        Raises what `solitaire.deal` does, `RequirementError` if a named deal had to be winnable and is not,
        and `UndecidedError` if the search couldn't tell.
        """
        kind = find_game(self.game)
        if self.deal is not None and self.seed is not None:
            raise UsageError("give a seed or a deal, not both")
        if self.winnable and kind.is_played_for_points:
            raise UsageError(f"{kind.title} is played for points, so no deal is winnable or unwinnable")
        replay, implied = self._seeded(kind) if self.deal is None else self._imported(kind, self.deal)
        if self.winnable and self.seed is None and self.deal is None:
            replay.game = _first_winnable(replay.game)
        elif self.winnable:
            _demand_winnable(replay.game)
        replay.player = (self.player or "").strip() or None
        return Dealt(replay, implied)

    def _seeded(self, kind: GameKind) -> Dealt:
        seed = random_seed() if self.seed is None else clean_seed(self.seed)
        rules = _with_preferred(kind, self.rules, self.preferred_rules)
        game = Game(make_deal(kind, seed, None, settle_rules(kind, rules)))
        return Dealt(Replay(game), _implied_by_choices(kind, rules))

    def _imported(self, kind: GameKind, text: str) -> Dealt:
        try:
            imported = read_deal(kind, text)
        except SolitaireError as error:
            error.file = self.deal_file
            raise
        rules = with_usual_rules(kind, imported, self.rules)
        added = [name for name, value in rules.items() if value is not None and self.rules.get(name) is None]
        implied = ImpliedRule(added[0], "A deal from another program") if added else None
        rules = _with_preferred(kind, rules, self.preferred_rules)
        game = Game(make_deal(kind, None, imported.deck, settle_rules(kind, rules)))
        replay = Replay(game, source=_source(imported.source, self.deal_file))
        return Dealt(replay, implied or _implied_by_choices(kind, rules))


def rule_choices(game: Game) -> RuleValues:
    """A game's rules without those that go without saying, so that the rest can be changed one by one."""
    kind, choices = kind_of(game), game.rules
    for name in reversed(kind.rule_names):
        fewer = {other: value for other, value in choices.items() if other != name}
        if _settled(kind, fewer) == game.rules and kind.implied_rule(fewer) is None:
            choices = fewer
    return choices


def _with_preferred(kind: GameKind, chosen: RuleChoices, preferred: RuleChoices) -> RuleValues:
    rules = read_rules(kind, chosen)
    known = read_rules(kind, {name: preferred.get(name) for name in kind.rule_names})
    for name, value in known.items():
        if name not in rules and _settled(kind, rules | {name: value}):
            rules[name] = value
    return rules


def _settled(kind: GameKind, chosen: RuleValues) -> RuleValues | None:
    """None if the choices contradict each other."""
    try:
        return kind.settle_rules(chosen)
    except UsageError:
        return None


def _implied_by_choices(kind: GameKind, chosen: RuleChoices) -> ImpliedRule | None:
    implied = kind.implied_rule(read_rules(kind, chosen))
    return ImpliedRule(*implied) if implied else None


def _source(form: str, file: str | None) -> str:
    if file is None or file == "-" or is_game_number(form):
        return form
    name = os.fsencode(os.path.basename(file)).decode(errors="replace")
    return f"{form} in {name}"


def _first_winnable(game: Game) -> Game:
    while solve_within(game, _BUDGET_FOR_A_RANDOM_DEAL, tidy=False).verdict != "winnable":
        game = Game(make_deal(kind_of(game), random_seed(), None, deal_of(game).rules))
    return game


def _demand_winnable(game: Game) -> None:
    verdict = solve_within(game, Budget(), tidy=False).verdict
    name = "this deal" if game.seed is None else f"seed {quote(game.seed)}"
    if verdict == "unwinnable":
        raise RequirementError(f"{name} is unwinnable under these rules")
    if verdict == "unknown":
        raise UndecidedError(f"it is unknown whether {name} can be won: the search reached its limits")
