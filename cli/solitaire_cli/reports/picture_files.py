"""The files that `replay --svg` and `replay --html` write."""

import os

from solitaire import Replay, UsageError
from solitaire.pictures.drawing import svg
from solitaire.pictures.page import html
from solitaire.pictures.replacing import check_replaceable

from ..flags.looks import announce_look
from ..flags.searching import warn_if_slow
from ..terminal import output
from ..terminal.progress import ProgressBar
from .destination import Destination


class PictureFiles:
    """`paths` holds the file to write for "svg", for "html" or for both. They are checked at once."""

    def __init__(self, paths: dict[str, str], replay_path: str, *, as_json: bool, force: bool) -> None:
        if len({os.path.realpath(path) for path in paths.values()}) < len(paths):
            raise UsageError("--svg and --html can't write to the same place")
        self._paths = paths
        self._destinations = {
            form: Destination(f"--{form}", path, inputs=[replay_path], as_json=as_json)
            for form, path in paths.items()
        }
        for form, destination in self._destinations.items():
            if destination.replaces_file and not force:
                check_replaceable(paths[form])

    def write(self, replay: Replay, *, at: int | None, show_hidden: bool, review: bool) -> None:
        """Everything is drawn first, so a refusal leaves no file behind."""
        texts = {}
        if "svg" in self._paths:
            texts["svg"] = svg(replay.game, at=at, show_hidden=show_hidden)
        if "html" in self._paths:
            if review:
                warn_if_slow(replay.game.name)
            with ProgressBar("steps", None, is_wanted=review) as progress:
                texts["html"] = html(replay, review=review, progress=progress.advance)
            # Every page has a button for the hidden cards.
            announce_look(replay.game)
        for form, text in texts.items():
            self._destinations[form].write(text)

    def announce(self) -> None:
        """This goes to standard error, since the picture itself may have gone to standard output."""
        if files := [output.path_text(path) for path in self._paths.values() if path != "-"]:
            output.note(f"Wrote {' and '.join(files)}.")
