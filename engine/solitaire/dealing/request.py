"""From a player's wishes to a fresh game."""

import datetime
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from solitaire.core.deal import deal_key
from solitaire.core.errors import RuleError, SolitaireError, UsageError
from solitaire.core.game import Game
from solitaire.core.protocol import GameKind, RuleValues
from solitaire.core.shuffle import clean_seed, random_seed
from solitaire.exchange import is_game_number, read_deal
from solitaire.games import (
    RuleChoices,
    deal_from_position,
    deal_of_import,
    find_game,
    make_deal,
    read_rules,
    with_usual_rules,
)
from solitaire.library import game_files
from solitaire.library.daily import UNTIL_DECIDED, daily_game, day_of
from solitaire.library.saved_game import SavedGame, open_in_library
from solitaire.replay.files import StrPath
from solitaire.replay.model import Replay

from .new_game import check_one_source
from .winnable import Wish, demand, first_as_wished, read_wish

if TYPE_CHECKING:
    from solitaire.library.settings import Settings


class ImpliedRule(NamedTuple):
    """A rule that was not chosen and is not the default, such as the stock that Vegas scoring implies."""

    name: str
    cause: str


class Dealt(NamedTuple):
    """A fresh game, and any rule of it that the player should be told of."""

    replay: Replay
    implied: ImpliedRule | None = None


@dataclass(frozen=True)
class DealRequest:
    """What to deal. The cards come from one of these, or else from a random seed:

    - a `seed`;
    - the text of a `deal` from another program. `deal_file` is the file that it was read from, for errors
      and for the replay's `source`;
    - the `opening_cards` of a game with a real pack;
    - the `daily` deal of a date;
    - the deal and rules of the replay `like`. With `at`, it is a `retry` from that move.

    `winnable` and `difficulty` pick among random seeds, and check cards that were named. None leaves
    them to the player's settings, where those apply.
    `preferred_rules` fill in what `rules` leaves open, as far as the game has them and they fit.
    """

    game: str
    _: KW_ONLY
    rules: RuleChoices = field(default_factory=dict)
    preferred_rules: RuleChoices = field(default_factory=dict)
    seed: str | None = None
    deal: str | None = None
    deal_file: StrPath | None = None
    opening_cards: str | None = None
    daily: datetime.date | None = None
    like: Replay | None = None
    at: int | None = None
    winnable: bool | None = False
    difficulty: str | None = None
    player: str | None = None
    # What the settings ask of a random deal.
    _preferred: Wish = field(default=Wish(), repr=False)

    @property
    def is_random(self) -> bool:
        return all(source is None for source in self._sources.values())

    def fulfil(self) -> Dealt:
        """Deal the game.

        Raises what `solitaire.deal` does, `RequirementError` if named cards are not as winnable or as hard
        as was asked, and `UndecidedError` if the search couldn't tell.
        """
        kind = self._checked_kind()
        if self.like is not None:
            replay, implied = self._copied(kind, self.like), None
        elif self.deal is not None:
            replay, implied = self._imported(kind, self.deal)
        else:
            replay, implied = self._fresh(kind)
        if self.is_random:
            replay.game = first_as_wished(replay.game, self._wish())
        elif self.daily is None:
            demand(replay.game, self._wish())
        replay.player = (self.player or "").strip() or None
        return Dealt(replay, implied)

    def begun(self, file: StrPath | None = None, *, any_game: bool = False) -> SavedGame | None:
        """The newest game of this request's daily deal, in the library or in the named file.

        With `any_game`, that day's deal of another game or under other rules will do. For `like`, it is the
        named file's game, if that has the same cards and rules. Raises `UsageError` for a bad request, and
        `StorageError` if the library can't be read.
        """
        kind = self._checked_kind()
        if self.like is not None and self.at is None and file is not None:
            return _saved_game_like(self._copied(kind, self.like).game, file)
        rules = kind.settle_rules(_with_preferred(kind, self.rules, self.preferred_rules))
        for saved in _saved_dailies(self.daily, file) if self.daily else ():
            if any_game or (saved.game.kind, saved.game.rules) == (kind, rules):
                return saved
        return None

    @property
    def _sources(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("seed", "deal", "opening_cards", "daily", "like")}

    def _checked_kind(self) -> GameKind:
        kind = find_game(self.game)
        check_one_source(self._sources)
        if self.at is not None and self.like is None:
            raise UsageError("a move to start from needs a replay")
        if self._wish().difficulty and self.daily is not None:
            raise UsageError("the daily deal is the same for everyone, so its difficulty can't be chosen")
        return kind

    def _wish(self) -> Wish:
        kind, asked = find_game(self.game), read_wish(self.game, self.winnable, self.difficulty)
        # Every deal that has a difficulty is winnable, so turning that down sets both settings aside.
        if not self.is_random or self.winnable is False or kind.is_played_for_points:
            return asked
        winnable, difficulty = self._preferred
        if self.difficulty is not None or difficulty not in kind.difficulties:
            difficulty = asked.difficulty
        return Wish(asked.winnable or winnable, difficulty)

    def _fresh(self, kind: GameKind) -> Dealt:
        choices = _with_preferred(kind, self.rules, self.preferred_rules)
        rules = kind.settle_rules(choices)
        if self.daily is not None:
            game = daily_game(kind, rules, self.daily)
        elif self.opening_cards is not None:
            game = Game(deal_from_position(kind, self.opening_cards, rules))
        else:
            seed = random_seed() if self.seed is None else clean_seed(self.seed)
            game = Game(make_deal(kind, seed, None, rules))
        return Dealt(Replay(game), self._implied(kind, choices))

    def _copied(self, kind: GameKind, like: Replay) -> Replay:
        if kind != like.game.kind:
            raise UsageError(f"that replay is of {like.game.kind.title}, not of {kind.title}")
        for name, value in read_rules(kind, self.rules).items():
            if value != like.game.rules[name]:
                raise UsageError(
                    f"that replay sets the rules, and has {name} {like.game.rules[name]}, not {value}"
                )
        return Replay(like.game.at(0), source=like.source) if self.at is None else retry(like, self.at)

    def _imported(self, kind: GameKind, text: str) -> Dealt:
        file = None if self.deal_file is None else os.fspath(self.deal_file)
        try:
            imported = read_deal(kind, text)
            chosen = read_rules(kind, self.rules)
            usual = with_usual_rules(kind, imported, {})
            brought = read_rules(kind, {**usual, **imported.mentioned_rules, **imported.rules})
            choices = _with_preferred(kind, brought | chosen, self.preferred_rules)
            game = Game(deal_of_import(kind, imported, choices))
        except SolitaireError as error:
            if not isinstance(error, RuleError):
                error.file = file
            raise
        expected = kind.settle_rules(_with_preferred(kind, {}, self.preferred_rules))
        news = [name for name, value in brought.items() if name not in chosen and value != expected[name]]
        cause = "A deal from another program" if imported.is_from_program else "The position"
        implied = ImpliedRule(news[0], cause) if news else self._implied(kind, choices)
        return Dealt(Replay(game, source=_source(imported.source, file)), implied)

    def _implied(self, kind: GameKind, choices: RuleValues) -> ImpliedRule | None:
        # What follows from preferred rules alone is no news to the player.
        implied = kind.implied_rule(read_rules(kind, self.rules)) and kind.implied_rule(choices)
        return ImpliedRule(*implied) if implied else None


def with_preferences(request: DealRequest, settings: "Settings") -> DealRequest:
    """The player's name, rules and kind of deal, for whatever the request leaves open."""
    if request.player is None and "player" in settings.values:
        request = replace(request, player=str(settings.values["player"]))
    preferred = Wish(settings.winnable, settings.difficulty)
    return replace(request, preferred_rules=settings.rules, _preferred=preferred)


def takes_a_search(request: DealRequest) -> bool:
    if request.daily is not None:
        return not find_game(request.game).is_played_for_points
    return any(request._wish())


def retry(replay: Replay, at: int) -> Replay:
    """A new, unsigned game with the first `at` moves of a replay, which stays as it is.

    It keeps the replay's hints and has one more undo, so it is assisted. Raises `UsageError` if the replay
    has no such move.
    """
    game, undos = replay.game.at(at), replay.undos + 1
    return Replay(game, source=replay.source, undos=undos, hints=replay.hints, tutored=replay.tutored)


def rule_choices(game: Game) -> RuleValues:
    """A game's rules without those that go without saying, so that the rest can be changed one by one."""
    kind, choices = game.kind, game.rules
    for name in reversed(kind.rule_names):
        fewer = {other: value for other, value in choices.items() if other != name}
        if _settled(kind, fewer) == game.rules and kind.implied_rule(fewer) is None:
            choices = fewer
    return choices


def _saved_dailies(day: datetime.date, file: StrPath | None) -> Iterator[SavedGame]:
    """The games of that day's deals that load, newest first: the library's, or the one in the named file."""
    if file is None:
        paths = [path for path in game_files.game_files() if f"-daily-{day}" in os.path.basename(path)]
    else:
        paths = [os.fspath(file)]
    for path in paths:
        with suppress(SolitaireError):
            saved = open_in_library(path) if file is None else SavedGame.open(path)
            if day_of(saved.game.deal, UNTIL_DECIDED) == day:
                yield saved


def _saved_game_like(game: Game, file: StrPath) -> SavedGame | None:
    with suppress(SolitaireError):
        saved = SavedGame.open(file)
        if deal_key(saved.game.deal) == deal_key(game.deal):
            return saved
    return None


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


def _source(form: str, file: str | None) -> str:
    if file is None or file == "-" or is_game_number(form):
        return form
    name = os.fsencode(os.path.basename(file)).decode(errors="replace")
    return f"{form} in {name}"
