"""Where the `solitaire` command starts."""

import gc
from typing import NoReturn


def start() -> NoReturn:
    # Importing makes many objects that live to the end. Searching those for garbage, then and again at
    # exit, would take a tenth of the time of a `move`.
    gc.disable()
    from .main import main

    gc.freeze()
    gc.enable()
    main()


if __name__ == "__main__":
    start()
