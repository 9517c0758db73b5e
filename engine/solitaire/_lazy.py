"""Public names that are imported on first use, so that making a move doesn't load a solver."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_names(
    public_module: str, names_by_home: dict[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A module's `__getattr__` and `__dir__`. Each home is a module of this package, with its names."""
    homes = {name: home for home, names in names_by_home.items() for name in names.split()}
    namespace = vars(sys.modules[public_module])

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {public_module!r} has no attribute {name!r}")
        namespace[name] = getattr(import_module(f"solitaire.{homes[name]}"), name)
        return namespace[name]

    return find, lambda: sorted({*namespace, *homes})
