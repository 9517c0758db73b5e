"""The player's name, rules and look, kept in the library as lines of `key=value`."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from solitaire.core.errors import SolitaireError, UsageError, storage_error
from solitaire.core.rule_options import RuleValues
from solitaire.core.text import quote, suggestion
from solitaire.games import every_game
from solitaire.replay import storage
from solitaire.replay.syntax.encoding import BOM, decode

from . import game_files

_COLORS = ("auto", "always", "never")
_SWITCHES = ("unicode", "plain")
_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_LOOK = ("color", *_SWITCHES)

Setting = str | int | bool


class Settings(NamedTuple):
    """`values` holds only what is set. A line that can't be read sets nothing, and is among the `faults`."""

    file: str
    values: dict[str, Setting]
    faults: list[SolitaireError]

    @property
    def rules(self) -> RuleValues:
        return {key: value for key, value in self.values.items() if key not in ("player", *_LOOK)}


def setting_names() -> list[str]:
    """Every key that can be set."""
    rules = dict.fromkeys(name for kind in every_game() for name in kind.rule_names)
    return ["player", *rules, *_LOOK]


def read_settings(*, look_only: bool = False) -> Settings:
    """What the player has set. `look_only` passes over the other keys, and so loads no game."""
    settings = Settings(_file(), {}, [])
    try:
        lines = _lines()
    except SolitaireError as error:
        error.file = settings.file
        return settings._replace(faults=[error])
    for number, line in enumerate(lines, start=1):
        key = _key_of(line)
        if key is None or (look_only and key not in _LOOK):
            continue
        try:
            if "=" not in line:
                raise UsageError(f"a setting looks like draw=1, not {quote(line)}")
            if text := line.partition("=")[2].strip():
                settings.values[key] = _read_value(key, text)
        except UsageError as error:
            settings.faults.append(UsageError(error.message, file=settings.file, line=number))
    return settings


def change_settings(changes: Mapping[str, Setting | None]) -> Settings:
    """Make all of the changes or none, and return the new settings. None or empty text clears a key.

    Raises `UsageError` for an unknown key, a bad value or rules that contradict each other, `UnreadableError`
    if the file is no text, and `StorageError` if it can't be read or written.
    """
    texts = {
        key.strip().lower(): "" if value is None else str(value).strip() for key, value in changes.items()
    }
    values = {key: _read_value(key, text) for key, text in texts.items() if text}
    try:
        os.makedirs(game_files.home(), exist_ok=True)
    except OSError as cause:
        raise storage_error("create the game library", game_files.home(), cause) from None
    with storage.locked(_file()):
        lines = _lines()
        # A misspelt key that is in the file can be cleared like any other.
        for key in texts.keys() - map(_key_of, lines):
            _check_key(key)
        kept = {key: value for key, value in read_settings().rules.items() if key not in texts}
        _check_together(kept | values)
        lines = [line for line in lines if _key_of(line) not in texts]
        lines += [f"{key}={_as_typed(value)}" for key, value in values.items()]
        storage.replace(_file(), "".join(f"{line}\n" for line in lines).encode())
    return read_settings()


def _as_typed(value: Setting) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def _file() -> str:
    # A suffix such as .yaml would make `scores` take it for a replay.
    return os.path.join(game_files.home(), "config.txt")


def _lines() -> list[str]:
    if not os.path.exists(_file()):
        return []
    try:
        return decode(storage.read_bytes(_file())).lstrip(BOM).splitlines()
    except SolitaireError as error:
        error.file = _file()
        raise


def _key_of(line: str) -> str | None:
    """None for an empty line or a comment."""
    text = line.strip()
    return text.partition("=")[0].strip().lower() if text and not text.startswith("#") else None


def _check_key(key: str) -> None:
    if key not in setting_names():
        raise UsageError(f"unknown setting {quote(key)}: {suggestion(key, setting_names())}")


def _read_value(key: str, text: str) -> Setting:
    if key == "player":
        if text.splitlines() != [text] or any("\ud800" <= char <= "\udfff" for char in text):
            raise UsageError(f"player is one line of valid text, not {quote(text)}")
        return text
    if key == "color":
        if text.lower() not in _COLORS:
            raise UsageError(f"color is auto, always or never, not {quote(text)}")
        return text.lower()
    if key in _SWITCHES:
        if text.lower() not in (*_ON, *_OFF):
            raise UsageError(f"{key} is on or off, not {quote(text)}")
        return text.lower() in _ON
    _check_key(key)
    options = {option.name: option for kind in every_game() for option in kind.rule_options}
    return options[key].read(text)


def _check_together(values: Mapping[str, Setting]) -> None:
    for kind in every_game():
        kind.settle_rules({name: values[name] for name in kind.rule_names if name in values})
