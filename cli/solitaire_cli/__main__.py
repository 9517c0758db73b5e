"""Where the `solitaire` command starts."""

import gc
from typing import NoReturn


def start() -> NoReturn:
    # Importing makes many objects that live to the end. Searching those for garbage, then and again at
    # exit, would take a tenth of the time of a `move`.
    gc.disable()
    try:
        from .main import main

        gc.freeze()
        gc.enable()
        main()
    except KeyboardInterrupt:
        # It came before a command could handle it. A shell reports 130 for Ctrl-C.
        raise SystemExit(130) from None


if __name__ == "__main__":
    start()
