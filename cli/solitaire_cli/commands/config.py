from typing import Annotated

import typer

from solitaire import UsageError
from solitaire.core.text import printable, quote
from solitaire.library.settings import change_settings, read_settings, setting_names

from ..flags import options
from ..flags.preferences import note_faults
from ..terminal import output


def config(
    changes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE...]", help="Settings to change. KEY= clears one."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show or set your name, rules, deals and look.

    The keys are player, each rule option of `new`, difficulty (easy, medium or hard), color (auto, always or
    never), and winnable, unicode, plain and timer (on or off). They apply only to games in your library, and
    flags always win.

    \b
    Example:
      solitaire config stock=waste player=Ann unicode=on
    """
    settings = change_settings(_by_key(changes)) if changes else read_settings()
    note_faults(settings.faults)
    values = {name: settings.values.get(name) for name in setting_names()}
    if as_json:
        output.emit({"file": settings.file, "settings": values})
        return
    width = max(map(len, values))
    for name, value in values.items():
        output.say(f"{name:{width}}  {_shown(value)}")
    if settings.values:
        output.say(f"\nThey are kept in {output.path_text(settings.file)}")
    else:
        output.say("\nSet some with, for example: solitaire config stock=waste player=Ann")


def _shown(value: str | int | None) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "(not set)" if value is None else printable(str(value))


def _by_key(changes: list[str]) -> dict[str, str]:
    values = {}
    for change in changes:
        key, equals, value = change.partition("=")
        key = key.strip().lower()
        if not equals:
            raise UsageError(f"a setting looks like draw=1, or draw= to clear it, not {quote(change)}")
        if key in values:
            raise UsageError(f"{quote(key)} was given twice")
        values[key] = value
    return values
