"""The words after `new` at the prompt: `[GAME] [SEED]`, and the dealing options of the command."""

import re
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, partial
from typing import Annotated, Any, NamedTuple

import typer

from solitaire import UsageError
from solitaire.core.text import quote
from solitaire.dealing import ANY_DIFFICULTY, DealRequest, rule_choices
from solitaire.games import GAMES, find_game
from solitaire.library.saved_game import SavedGame

from .. import options, output
from ..dealing import DealFlags, wanted_cards, with_settings
from ..display import is_in_library

# Unlike a shell's words, these keep a lone apostrophe and the backslashes of a Windows path.
_QUOTED = re.compile(r"""(["'])(.*?)\1""")
_WORD = re.compile(rf"(?:{_QUOTED.pattern}|\S)+")
_OPTION = re.compile(r"--|-[A-Za-z]$")
# Keyboards and word processors turn two hyphens into one of these.
_DASHES = "-–—"
_OPTIONS_OF_PLAY = ("-f", "--file", "--no-save", "--json", "--plain", "--color", "--unicode", "--no-unicode")


class _Typed(NamedTuple):
    game_and_seed: str
    flags: DealFlags
    force: bool


def read_new_line(text: str, saved: SavedGame, earlier: DealRequest) -> tuple[DealRequest, bool]:
    """The request, and whether `--force` was typed. What the line leaves open is taken from the game in
    play, and from the `earlier` request that dealt it.
    """
    typed = _parse(text)
    name, seed = _game_and_seed(typed.game_and_seed)
    flags = typed.flags
    cards, seed = (seed, "") if flags.table else ("", seed)
    if seed and flags.seed is not None:
        raise UsageError("the seed was given twice: with --seed, and without")
    if seed:
        _check_meant_as_seed(seed, has_game=name is not None)
    if flags.deal == "-":
        raise UsageError("--deal can't read standard input at the prompt: give a file, or the deal in quotes")
    request = flags._replace(seed=seed or flags.seed).request(
        name,
        otherwise=saved.game.name,
        saved_in=saved.path if saved.is_named else None,
        ask=partial(_cards_on_the_line, cards),
    )
    return _inheriting(request, saved, earlier), typed.force


def new_line_options() -> dict[str, str]:
    """Each option that the line takes, with its help."""
    flags = (option for option in _parser().params if option.param_type_name == "option")
    return {name: option.help for option in flags for name in (option.opts[0], *option.secondary_opts)}


def _cards_on_the_line(cards: str, game: str) -> str:
    if not cards:
        raise UsageError(f"after new --table, type {wanted_cards(game)}")
    return cards


def _check_meant_as_seed(seed: str, *, has_game: bool) -> None:
    """Any text is a seed, so a slip would otherwise deal a game without a word."""
    first, *rest = seed.lower().split()
    flag = "--" + first.lstrip(_DASHES).partition("=")[0]
    is_flag = flag in new_line_options()
    if is_flag and first[0] in _DASHES:
        raise UsageError(f"an option starts with two hyphens: type {flag}, not {quote(first)}")
    if is_flag:
        meant = " ".join([f"--{first}", *rest])
    elif first in _flags_by_value():
        meant = f"{_flags_by_value()[first]} {first}"
    elif not has_game and (games := get_close_matches(first[:40], GAMES, n=1, cutoff=0.8)):
        meant = games[0]
    else:
        return
    output.note(f"note: {quote(seed)} was taken as a seed. Did you mean {quote('new ' + meant)}?")


def _flags_by_value() -> dict[str, str]:
    """For example, `vegas` is a value of --scoring."""
    choices = (option for option in _parser().params if "|" in (option.metavar or ""))
    values = ((word, option.opts[0]) for option in choices for word in option.metavar.split("|"))
    return {word: flag for word, flag in values if word.islower() and word != ANY_DIFFICULTY}


def _inheriting(request: DealRequest, saved: SavedGame, earlier: DealRequest) -> DealRequest:
    if request.player is None:
        request = replace(request, player=saved.replay.player if earlier.player is None else earlier.player)
    if is_in_library(saved):
        request = with_settings(request)
    if request.game == saved.game.name:
        request = replace(request, preferred_rules=rule_choices(saved.game))
    if request.game == find_game(earlier.game).name:
        if request.is_random and request.difficulty is None and request.winnable is not False:
            request = replace(request, difficulty=earlier.difficulty)
        if request.winnable is None and (request.is_random or request.seed is not None):
            request = replace(request, winnable=earlier.winnable)
    return request


def _parse(text: str) -> _Typed:
    words = []
    for word in _WORD.finditer(text):
        if word[0].startswith("#"):
            text = text[: word.start()]
            break
        words.append(word[0])
    if not any(_OPTION.match(word) for word in words):
        # A bare seed is taken as written, with its spaces and quotes.
        return _Typed(text.strip(), DealFlags({}), force=False)
    arguments = [_QUOTED.sub(r"\2", word) for word in words]
    for option in (word.partition("=")[0] for word in words):
        if option in _OPTIONS_OF_PLAY:
            raise UsageError(f"{option} can't be changed at the prompt: give it to 'solitaire play'")
        if option in ("--help", "-h"):
            raise UsageError(f"new takes a game, a seed and these options: {' '.join(new_line_options())}")
    try:
        with _parser().make_context("new", arguments) as context:
            typed: _Typed = _parser().invoke(context)
    except typer.TyperException as failure:
        raise UsageError(" ".join(failure.format_message().split())) from None
    return typed


def _game_and_seed(text: str) -> tuple[str | None, str]:
    first, *rest = text.split(None, 1) or [""]
    try:
        return find_game(first).name, "".join(rest)
    except UsageError:
        return None, text


@cache
def _parser() -> Any:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(add_help_option=False)(options.with_flag_groups(_collect))
    return typer.main.get_command(app)


def _collect(
    words: Annotated[list[str] | None, typer.Argument()] = None,
    *,
    flags: DealFlags,
    force: options.Force = False,
) -> _Typed:
    return _Typed(" ".join(words or ()), flags, force)
