"""The player's name, rules, deals and look, kept in the library as lines of `key=value`."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from solitaire.core.errors import RuleError, SolitaireError, StorageError, UsageError
from solitaire.core.protocol import RuleValue, RuleValues
from solitaire.core.text import listed, quote, suggestion
from solitaire.games import every_game, every_rule_option
from solitaire.replay import storage
from solitaire.replay.files import rule_or_file
from solitaire.replay.storage import read_text

from . import game_files

_COLORS = ("auto", "always", "never")
_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_SWITCHES = ("winnable", "unicode", "plain", "words", "timer", "tutor")
_DEALING = ("difficulty", "winnable")
_LOOK = ("color", "unicode", "plain", "words", "timer", "tutor")
# These are compiled on first use, since every command loads this module.
_COMMENT = r"(?:[#;]|//).*"
# "Ann #1" and "C#" are names.
_COMMENT_IN_NAME = r"(?:^|\s)(?:#(?![0-9])|;|//)|#\s*[^\W\d]"
_QUOTED = r"""["'“‘](.*)["'”’]"""
# Stands above a name that `change_settings` wrote, if that could be taken for a slip of the hand.
_NAME_IS_MEANT = "# This name is meant as it stands: "

Setting = RuleValue | bool


class DoubtfulSettingError(UsageError):
    """A line that was read, and probably doesn't do what its writer meant."""


class Settings(NamedTuple):
    """`values` holds only what is set. `faults` name the lines that set nothing, or that look like slips."""

    file: str
    values: dict[str, Setting]
    faults: list[SolitaireError]

    @property
    def rules(self) -> RuleValues:
        return {key: value for key, value in self.values.items() if key not in ("player", *_DEALING, *_LOOK)}

    @property
    def player(self) -> str | None:
        return str(self.values["player"]) if "player" in self.values else None

    @property
    def difficulty(self) -> str | None:
        return str(self.values["difficulty"]) if "difficulty" in self.values else None

    @property
    def winnable(self) -> bool:
        return bool(self.values.get("winnable"))


def setting_names() -> list[str]:
    """Every key that can be set."""
    return ["player", *(option.name for option in every_rule_option()), *_DEALING, *_LOOK]


def read_settings(*, look_only: bool = False) -> Settings:
    """What the player has set. `look_only` passes over the other keys, and so loads no game."""
    settings = Settings(_file(), {}, [])
    try:
        lines = _lines()
    except SolitaireError as error:
        return settings._replace(faults=[error])
    line_numbers: dict[str, int] = {}
    for number, line in enumerate(lines, start=1):
        key = _key_of(line)
        if key is None or (look_only and key not in _LOOK):
            continue
        try:
            value = _value_on(line, key)
        except UsageError as error:
            settings.faults.append(UsageError(error.message, file=settings.file, line=number))
            continue
        if value is None:
            continue
        if settings.values.get(key, value) != value:
            settings.faults.append(
                _doubt(f"{key} is set again on line {number}, which wins", line_numbers[key])
            )
        settings.values[key], line_numbers[key] = value, number
    if not look_only:
        settings.faults.extend(_doubts(settings, lines, line_numbers))
    return settings


def change_settings(changes: Mapping[str, str]) -> Settings:
    """Make all of the changes or none, and return the new settings. Empty text clears a key."""
    texts = {key.strip().lower(): text.strip() for key, text in changes.items()}
    # A file's table of points is copied, so the setting outlives the file.
    for option in every_rule_option():
        if texts.get(option.name):
            texts[option.name] = rule_or_file(option, texts[option.name])
    values = {key: _read_value(key, text) for key, text in texts.items() if text}
    game_files.create_home()
    with storage.locked(_file()):
        lines = _lines()
        # A misspelt key that is in the file can be cleared like any other.
        for key in texts.keys() - map(_key_of, lines):
            _check_key(key)
        if new_rules := Settings(_file(), values, []).rules:
            kept = {key: value for key, value in read_settings().rules.items() if key not in texts}
            # If the other lines already contradict each other, reading reports that. It stops no change.
            _check_together(new_rules if _contradiction(kept) else kept | new_rules)
        lines = [line for line in lines if _key_of(line) not in texts]
        if "player" in texts:
            lines = [line for line in lines if not line.startswith(_NAME_IS_MEANT)]
            if _slip_in_name(texts["player"]):
                lines.append(_NAME_IS_MEANT + texts["player"])
        lines += [f"{key}={as_typed(value)}" for key, value in values.items()]
        storage.replace(_file(), "".join(f"{line}\n" for line in lines).encode())
    return read_settings()


def as_typed(value: Setting) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def _file() -> str:
    # A suffix such as .yaml would make `scores` take it for a replay.
    return os.path.join(game_files.home(), "config.txt")


def _lines() -> list[str]:
    if not os.path.exists(_file()):
        return []
    if not os.path.isfile(_file()):
        raise StorageError("can't read it: it is no ordinary file", file=_file())
    return read_text(_file()).splitlines()


def _key_of(line: str) -> str | None:
    """None for an empty line or a comment."""
    text = line.strip()
    return text.partition("=")[0].strip().lower() if text and not text.startswith("#") else None


def _value_on(line: str, key: str) -> Setting | None:
    if "=" not in line:
        raise UsageError(f"a setting looks like draw=1, not {quote(line)}")
    text = line.partition("=")[2].strip()
    if key != "player":
        # Only a name can have a comment sign or quotes of its own.
        text = re.sub(_COMMENT, "", text).strip()
        text = quoted[1] if (quoted := re.fullmatch(_QUOTED, text)) else text
    return _read_value(key, text) if text else None


def _doubts(settings: Settings, lines: list[str], line_numbers: Mapping[str, int]) -> Iterator[UsageError]:
    name = settings.player or ""
    if (slip := _slip_in_name(name)) and _NAME_IS_MEANT + name not in lines:
        message = f"your name is {quote(name)}, {slip}. Correct or confirm it: solitaire config player=NAME"
        yield _doubt(message, line_numbers["player"])
    if error := _contradiction(settings.rules):
        setting = f"{error.rule}={settings.values[error.rule]}"
        yield _doubt(f"{setting} has no effect, since {error.message}", line_numbers[error.rule])


def _slip_in_name(name: str) -> str | None:
    """What seems to have got into a name by mistake, if anything."""
    if name.replace(" ", "").isalnum() or not name:
        return None
    if re.search(_COMMENT_IN_NAME, name):
        return "comment and all: a comment needs a line of its own"
    if set(re.findall(r"(\w+)\s*=", name.lower())).intersection(setting_names()):
        return "setting and all: a setting needs a line of its own"
    return "quotes and all" if re.fullmatch(_QUOTED, name) else None


def _doubt(message: str, line: int) -> UsageError:
    return DoubtfulSettingError(message, file=_file(), line=line)


def _check_key(key: str) -> None:
    if key not in setting_names():
        raise UsageError(f"unknown setting {quote(key)}: {suggestion(key, setting_names())}")


def _read_value(key: str, text: str) -> Setting:
    if key == "player":
        if text.splitlines() != [text] or any("\ud800" <= char <= "\udfff" for char in text):
            raise UsageError(f"player is one line of valid text, not {quote(text)}")
        return text
    if key == "color":
        return _one_of(_COLORS, key, text)
    if key == "difficulty":
        return _one_of([rating for kind in every_game() for rating in kind.difficulties], key, text)
    if key in _SWITCHES:
        if text.lower() not in (*_ON, *_OFF):
            raise UsageError(f"{key} is on or off, not {quote(text)}")
        return text.lower() in _ON
    _check_key(key)
    return next(option for option in every_rule_option() if option.name == key).read(text)


def _one_of(words: Sequence[str], key: str, text: str) -> str:
    if text.lower() not in words:
        raise UsageError(f"{key} is {listed(words)}, not {quote(text)}")
    return text.lower()


def _check_together(values: Mapping[str, Setting]) -> None:
    for kind in every_game():
        kind.settle_rules({name: values[name] for name in kind.rule_names if name in values})


def _contradiction(values: Mapping[str, Setting]) -> RuleError | None:
    try:
        _check_together(values)
    except RuleError as error:
        return error
    return None
