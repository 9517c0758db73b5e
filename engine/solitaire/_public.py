"""How a name becomes public: it is imported on first use, and a function checks its arguments' types."""

import sys
from collections.abc import Callable
from importlib import import_module
from types import FunctionType
from typing import Any


def lazy_names(
    public_module: str, submodules: tuple[str, ...], names_by_home: dict[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A module's `__getattr__` and `__dir__`. Each home is a module of this package, with its names."""
    homes = {name: home for home, names in names_by_home.items() for name in names.split()}
    namespace = vars(sys.modules[public_module])

    def find(name: str) -> Any:
        if name in submodules:
            return import_module(f"{public_module}.{name}")
        if name not in homes:
            raise AttributeError(f"module {public_module!r} has no attribute {name!r}")
        thing = getattr(import_module(f"solitaire.{homes[name]}"), name)
        return namespace.setdefault(name, _published(thing, public_module, name))

    return find, lambda: sorted({*namespace, *submodules, *homes})


def publish(public_module: str) -> None:
    """For a module that has imported all of its `__all__`."""
    namespace = vars(sys.modules[public_module])
    for name in namespace["__all__"]:
        namespace[name] = _published(namespace[name], public_module, name)


def _published(thing: Any, public_module: str, name: str) -> Any:
    from .core.arguments import checked

    if not isinstance(thing, FunctionType):
        return thing
    function = checked(thing)
    # Pickle looks a function up by these.
    function.__module__, function.__qualname__ = public_module, name
    return function
