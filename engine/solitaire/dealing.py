"""From a player's wishes to a fresh game. Every way to deal one goes through `DealRequest`."""

import datetime
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from solitaire import games
from solitaire.core.cards import read_deck
from solitaire.core.deal import clean_seed, deal_key, random_seed
from solitaire.core.errors import RequirementError, RuleError, SolitaireError, UndecidedError, UsageError
from solitaire.core.game import Game
from solitaire.core.protocol import GameKind, RuleChoice, RuleValues
from solitaire.core.search import Budget
from solitaire.core.text import listed, quote
from solitaire.deal_sources import Source, read_source
from solitaire.exchange import is_game_number, read_deal
from solitaire.library import game_files
from solitaire.library.daily import UNTIL_DECIDED, daily_game, day_of, today
from solitaire.library.saved_game import SavedGame, open_in_library
from solitaire.replay.model import Replay
from solitaire.replay.storage import StrPath
from solitaire.solving import solve_within

if TYPE_CHECKING:
    from solitaire.library.settings import Settings

# A warning belongs to the caller's line.
_CALLER = 2
# A random deal that resists this long is dropped for the next, which is quicker than finishing it.
_BUDGET_FOR_A_RANDOM_DEAL = Budget(None, 50_000)
# As a difficulty, this sets aside the player's settings.
ANY_DIFFICULTY = "any"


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
    **rules: RuleChoice,
) -> Game:
    """Deal `game` from a random seed, or from one of: a `seed`, a `deck` of 52 card names in dealing order,
    the text of a `position`, a `source` such as `--deal` takes, or the `daily` deal (True, or a date).

    `winnable` and `difficulty` pick among random seeds. Named cards that fall short raise `RequirementError`.
    """
    # A seed may come with the deck that it deals.
    cards = {"deck": deck} if seed is None else {"seed": seed}
    check_one_source({**cards, "position": position, "source": source, "daily": daily or None})
    warn_of_deals([seed], "source")
    request = DealRequest(
        game,
        rules=rules,
        seed=None if seed is None else str(seed),
        deck=deck if deck is None or isinstance(deck, str) else " ".join(deck),
        position=position,
        source=None if source is None else read_source(games.find_game(game), source),
        daily=_day(daily),
        winnable=winnable,
        difficulty=difficulty,
    )
    dealt = request.fulfil()
    for note in dealt.notes:
        warnings.warn(note, stacklevel=_CALLER)
    return dealt.replay.game


def _day(daily: bool | datetime.date) -> datetime.date | None:
    if isinstance(daily, datetime.date):
        # A datetime is a date too, but its time must not get into the seed.
        return datetime.date(daily.year, daily.month, daily.day)
    if daily not in (True, False, None):
        raise UsageError(f"daily is True, False or a date, not {daily!r}")
    return today() if daily else None


def check_one_source(sources: Mapping[str, object]) -> None:
    """The keys are the names that the user knows the sources of a deal by. None is one that was not given."""
    given = [name for name, source in sources.items() if source is not None]
    if len(given) > 1:
        raise UsageError(f"give {given[0]} or {given[1]}, not both")


def warn_of_deals(seeds: Iterable[object], argument: str) -> None:
    """For a public function to call. `argument` is the one that takes deals."""
    for seed in seeds:
        if isinstance(seed, str) and games.looks_like_cards(seed):
            message = f"{quote(seed)} was taken as a seed, which deals other cards: pass it as {argument}="
            warnings.warn(message, stacklevel=_CALLER + 1)
            return


class Wish(NamedTuple):
    """What a deal should be. One that has a difficulty is winnable too."""

    winnable: bool = False
    difficulty: str | None = None

    def is_met_by(self, game: Game) -> bool:
        """For a random deal."""
        if self.difficulty:
            return game.kind.has_difficulty(game.position, self.difficulty)
        if self.winnable:
            return solve_within(game, _BUDGET_FOR_A_RANDOM_DEAL, tidy=False).verdict == "winnable"
        return True

    def demand_of(self, game: Game) -> None:
        """Raise `RequirementError` unless named cards are as wished."""
        if self.difficulty:
            _demand_difficulty(game.at(0), self.difficulty)
        if self.winnable:
            _demand_winnable(game)


class Dealt(NamedTuple):
    """A fresh game, and what its player should be told. `notes` say how a doubtful `source` was read."""

    replay: Replay
    # A rule that was not chosen and is not the default, such as the stock of Vegas: its name, and the cause.
    implied: tuple[str, str] | None = None
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class DealRequest:
    """What to deal. The fields that `deal` has mean the same here."""

    game: str
    _: KW_ONLY
    rules: games.RuleChoices = field(default_factory=dict)
    player: str | None = None
    # The cards come from one of these, or else from a random seed.
    seed: str | None = None
    deck: str | None = None
    position: str | None = None
    source: Source | None = None
    daily: datetime.date | None = None
    # A replay whose cards and rules to take. With `at`, the game is a `retry` from that move.
    like: Replay | None = None
    at: int | None = None
    # None leaves these to `preferred_wish`.
    winnable: bool | None = None
    difficulty: str | None = None
    # The player's settings. They fill in what is left open above, as far as they fit the game.
    preferred_rules: games.RuleChoices = field(default_factory=dict)
    preferred_wish: Wish = field(default_factory=Wish)

    @property
    def is_random(self) -> bool:
        named = (self.seed, self.deck, self.position, self.source, self.daily, self.like)
        return all(cards is None for cards in named)

    @property
    def takes_a_search(self) -> bool:
        if self.daily is not None:
            return not self._kind.is_played_for_points
        return any(self._wish())

    def with_preferences(self, settings: "Settings") -> "DealRequest":
        return replace(
            self,
            player=settings.player if self.player is None else self.player,
            preferred_rules=settings.rules,
            preferred_wish=Wish(settings.winnable, settings.difficulty),
        )

    def fulfil(self) -> Dealt:
        wish = self._wish()
        if self.like is not None:
            dealt = Dealt(self._copied(self.like))
        elif self.source is not None:
            dealt = self._imported(self.source)
        else:
            dealt = self._fresh()
        replay = dealt.replay
        if self.is_random:
            while not wish.is_met_by(replay.game):
                replay.game = Game(games.make_deal(self._kind, random_seed(), None, replay.game.deal.rules))
        elif self.daily is None:
            wish.demand_of(replay.game)
        replay.player = (self.player or "").strip() or None
        return dealt

    def begun(self, file: StrPath | None = None, *, any_game: bool = False) -> SavedGame | None:
        """The saved game that `play` resumes in place of dealing this one, if any.

        For `daily`, that is the newest game on the day's deal, in the library or in the named file. With
        `any_game`, the day's deal of another game or under other rules will do. For `like`, it is the named
        file's game, if that has the same cards and rules.
        """
        # A request that can't be dealt is refused, even if there is a game to resume.
        self._wish()
        if self.like is not None and self.at is None and file is not None:
            wanted = deal_key(self._copied(self.like).game.deal)
            with suppress(SolitaireError):
                saved = SavedGame.open(file)
                if deal_key(saved.game.deal) == wanted:
                    return saved
            return None
        rules = self._kind.settle_rules(self._with_preferred(self.rules))
        for saved in _saved_dailies(self.daily, file) if self.daily else ():
            if any_game or (saved.game.kind, saved.game.deal.rules) == (self._kind, rules):
                return saved
        return None

    @property
    def _kind(self) -> GameKind:
        return games.find_game(self.game)

    def _wish(self) -> Wish:
        kind = self._kind
        if self.winnable and kind.is_played_for_points:
            raise UsageError(f"{kind.title} is played for points, so no deal is winnable or unwinnable")
        difficulty = _read_difficulty(kind, self.difficulty)
        if difficulty and self.daily is not None:
            raise UsageError("the daily deal is the same for everyone, so its difficulty can't be chosen")
        # Every deal that has a difficulty is winnable, so --no-winnable sets both settings aside.
        if not self.is_random or self.winnable is False or kind.is_played_for_points:
            return Wish(bool(self.winnable), difficulty)
        preferred = self.preferred_wish
        if self.difficulty is None and preferred.difficulty in kind.difficulties:
            difficulty = preferred.difficulty
        return Wish(self.winnable or preferred.winnable, difficulty)

    def _fresh(self) -> Dealt:
        kind, choices = self._kind, self._with_preferred(self.rules)
        if self.position is not None:
            game = Game(games.deal_from_position(kind, self.position, choices))
        elif self.daily is not None:
            game = daily_game(kind, kind.settle_rules(choices), self.daily)
        else:
            seed = random_seed() if self.is_random else self.seed
            seed = None if seed is None else clean_seed(seed)
            deck = None if self.deck is None else read_deck(self.deck)
            game = Game(games.make_deal(kind, seed, deck, kind.settle_rules(choices)))
        return Dealt(Replay(game), self._implied(choices))

    def _copied(self, like: Replay) -> Replay:
        if self._kind != like.game.kind:
            raise UsageError(f"that replay is of {like.game.kind.title}, not of {self._kind.title}")
        rules = like.game.deal.rules
        for name, value in games.read_rules(self._kind, self.rules).items():
            if value != rules[name]:
                raise UsageError(f"that replay sets the rules, and has {name} {rules[name]}, not {value}")
        return Replay(Game(like.game.deal), source=like.source) if self.at is None else retry(like, self.at)

    def _imported(self, source: Source) -> Dealt:
        """Chosen rules come first, then those that the deal brings, and then the preferred ones."""
        kind = self._kind
        try:
            imported = read_deal(kind, source.text)
            chosen = games.read_rules(kind, self.rules)
            usual = games.with_usual_rules(kind, imported, {})
            brought = games.read_rules(kind, {**usual, **imported.mentioned_rules, **imported.rules})
            choices = self._with_preferred(brought | chosen)
            game = Game(games.deal_of_import(kind, imported, choices))
        except SolitaireError as error:
            if not isinstance(error, RuleError):
                error.file = source.file
            raise
        expected = kind.settle_rules(self._with_preferred({}))
        surprises = [name for name in brought if name not in chosen and brought[name] != expected[name]]
        cause = "A deal from another program" if imported.is_from_program else "The position"
        return Dealt(
            Replay(game, source=_origin(imported.source, source.file)),
            (surprises[0], cause) if surprises else self._implied(choices),
            kind.exchange.notes(imported, game.deal) if kind.exchange else (),
        )

    def _with_preferred(self, chosen: games.RuleChoices) -> RuleValues:
        """The chosen rules, and each preferred one that doesn't contradict them."""
        kind = self._kind
        rules = games.read_rules(kind, chosen)
        preferred = games.read_rules(kind, {name: self.preferred_rules.get(name) for name in kind.rule_names})
        for name, value in preferred.items():
            if name not in rules and _settled(kind, rules | {name: value}):
                rules[name] = value
        return rules

    def _implied(self, choices: RuleValues) -> tuple[str, str] | None:
        # What follows from preferred rules alone is no news to the player.
        kind = self._kind
        return kind.implied_rule(games.read_rules(kind, self.rules)) and kind.implied_rule(choices)


def retry(replay: Replay, at: int) -> Replay:
    """A new, unsigned game with the first `at` moves of a replay, which stays as it is.

    It keeps the replay's hints and has one more undo, so it is assisted.
    """
    game, undos = replay.game.at(at), replay.undos + 1
    return Replay(game, source=replay.source, undos=undos, hints=replay.hints, tutored=replay.tutored)


def rule_choices(game: Game) -> RuleValues:
    """A game's rules without those that go without saying, so that the rest can be changed one by one."""
    kind, choices = game.kind, dict(game.deal.rules)
    for name in reversed(kind.rule_names):
        fewer = {other: value for other, value in choices.items() if other != name}
        if _settled(kind, fewer) == game.deal.rules and kind.implied_rule(fewer) is None:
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


def _settled(kind: GameKind, chosen: RuleValues) -> RuleValues | None:
    """None if the choices contradict each other."""
    try:
        return kind.settle_rules(chosen)
    except UsageError:
        return None


def _origin(form: str, file: str | None) -> str:
    """The replay's `source`."""
    if file is None or file == "-" or is_game_number(form):
        return form
    name = os.fsencode(os.path.basename(file)).decode(errors="replace")
    return f"{form} in {name}"


def _read_difficulty(kind: GameKind, text: str | None) -> str | None:
    if text is None or (word := text.strip().lower()) == ANY_DIFFICULTY:
        return None
    if not kind.difficulties:
        raise kind.lacks("difficulty rating")
    if word not in kind.difficulties:
        raise UsageError(f"difficulty is {listed(kind.difficulties)}, not {quote(text)}")
    return word


def _demand_winnable(game: Game) -> None:
    if game.has_unknown_cards:
        raise UsageError("a game with unknown cards can't be proven winnable")
    verdict = solve_within(game, Budget(), tidy=False).verdict
    if verdict == "unwinnable":
        raise RequirementError(f"{_name(game)} is unwinnable under these rules")
    if verdict == "unknown":
        raise UndecidedError(f"it is unknown whether {_name(game)} can be won: the search reached its limits")


def _demand_difficulty(game: Game, wanted: str) -> None:
    if game.start_position is not None:
        raise UsageError("only a fresh deal with every card known has a difficulty")
    if game.kind.has_difficulty(game.position, wanted):
        return
    for other in game.kind.difficulties:
        if other != wanted and game.kind.has_difficulty(game.position, other):
            raise RequirementError(f"{_name(game)} is {other} under these rules, not {wanted}")
    _demand_winnable(game)
    raise RequirementError(f"{_name(game)} has no rating, since a win takes too long a search to find")


def _name(game: Game) -> str:
    deal = "this deal" if game.seed is None else f"seed {quote(game.seed)}"
    return f"{deal} after move {game.move_count}" if game.move_count else deal
