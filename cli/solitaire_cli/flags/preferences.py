"""Where the settings of `solitaire config` meet the flags. They apply only in the library, and flags win."""

from collections.abc import Iterable, Mapping

from solitaire import SolitaireError
from solitaire.library.saved_game import SavedGame

from ..terminal import output
from ..terminal.display import Display


def is_in_library(saved: SavedGame) -> bool:
    return saved.path is not None and not saved.is_named


def is_timed(saved: SavedGame) -> bool:
    return is_in_library(saved) and bool(look_settings().get("timer"))


def look_settings() -> Mapping[str, str | int]:
    # A move in a named file needs no settings, and starts sooner without them.
    from solitaire.library.settings import read_settings

    return read_settings(look_only=True).values


def display_for(
    as_json: bool, color: str | None, unicode: bool | None, show_hidden: bool = False, *, in_library: bool
) -> Display:
    """None is a flag that was not given."""
    if in_library and not as_json:
        settings = look_settings()
        color = color or str(settings.get("color", "auto"))
        unicode = bool(settings.get("unicode")) if unicode is None else unicode
    return Display.chosen(as_json, color or "auto", bool(unicode), show_hidden)


def show_saved(
    saved: SavedGame, as_json: bool, color: str | None, unicode: bool | None, show_hidden: bool = False
) -> None:
    """The game in the player's look, and after a finished daily deal the result to share."""
    display = display_for(as_json, color, unicode, show_hidden, in_library=is_in_library(saved))
    display.show(saved.game, saved.path)
    if not as_json and saved.game.status != "playing":
        from solitaire.library.daily import daily_result

        if daily_result(saved.replay):
            # This reads the whole library, and is slow to import.
            from solitaire.library.history import shared_result

            output.say(f"\n{shared_result(saved)}")


def note_faults(faults: Iterable[SolitaireError]) -> None:
    from solitaire.library.settings import DoubtfulSettingError

    for fault in faults:
        effect = "" if isinstance(fault, DoubtfulSettingError) else "a setting was passed over: "
        output.note(f"note: {effect}{output.error_text(fault)}")
