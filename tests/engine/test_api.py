"""The names that the manual teaches are a promise, so any change to them must show in a snapshot."""

import ast
import dataclasses
import importlib
import inspect
import re
import subprocess
import sys

import pytest

import solitaire
from tests.support.vectors import ROOT

PUBLIC_MODULES = ["solitaire", "solitaire.exchange", "solitaire.library", "solitaire.pictures"]
# Only these classes promise a constructor. The library makes all the others.
MADE_BY_CALLERS = {"Progress", "Replay"}


@dataclasses.dataclass
class Undocumented:
    field: int


def arguments(function):
    """Names, order, kinds and defaults: all that a caller depends on."""
    signature = inspect.signature(function)
    bare = [
        parameter.replace(annotation=parameter.empty)
        for name, parameter in signature.parameters.items()
        if name != "self" and not name.startswith("_")
    ]
    return str(inspect.Signature(bare))


def written_docstring(thing):
    """`__doc__` won't do, since a dataclass and a named tuple make up their own."""
    return ast.get_docstring(ast.parse(inspect.getsource(thing)).body[0])


def taught_members(name, cls):
    """What the manual shows in its lines about the class, and the JSON keys if it is a result."""
    lines = (ROOT / "docs/programming.md").read_text("utf-8").splitlines()
    taught = code_words(
        "\n".join(line for line in lines if re.search(rf"`({name}\b|{name.lower()}\.)", line))
    )
    if hasattr(cls, "to_dict"):
        keys = code_words((ROOT / "docs/json.md").read_text("utf-8"))
        taught |= {"to_dict", *(key for key in keys if not inspect.isroutine(getattr(cls, key, None)))}
    return taught


def code_words(text):
    return {word for span in re.findall(r"`([^`\n]+)`", text) for word in re.findall(r"\w+", span)}


def class_lines(name, cls):
    if issubclass(cls, BaseException):
        return [f"class {name}({cls.__base__.__name__}) kind={getattr(cls, 'kind', None)}"]
    ours = [base for base in cls.__mro__ if base.__module__.startswith("solitaire")]
    members = {member for base in ours for member in (*vars(base), *inspect.get_annotations(base))}
    public = sorted(members & taught_members(name, cls))
    methods = [member for member in public if inspect.isroutine(getattr(cls, member, None))]
    return [
        f"class {name}{arguments(cls) if name in MADE_BY_CALLERS else ''}",
        f"    {' '.join(member for member in public if member not in methods)}".rstrip(),
        *(f"    {method}{arguments(getattr(cls, method))}" for method in methods),
    ]


@pytest.mark.parametrize("module_name", PUBLIC_MODULES)
def test_the_public_surface_is_a_promise(snapshot, module_name):
    module, lines = importlib.import_module(module_name), []
    for name in module.__all__:
        thing = getattr(module, name)
        if inspect.isclass(thing):
            lines += class_lines(name, thing)
        else:
            lines.append(f"{name}{arguments(thing)}" if callable(thing) else name)
    assert "\n".join(filter(None, lines)) == snapshot


@pytest.mark.parametrize("module_name", PUBLIC_MODULES)
def test_every_public_name_is_documented(module_name):
    module, manual = importlib.import_module(module_name), (ROOT / "docs/programming.md").read_text("utf-8")
    for name in module.__all__:
        thing = getattr(module, name)
        assert not callable(thing) or written_docstring(thing), name
        assert re.search(rf"`(\w+\.)?{name}\b", manual), name


def test_a_made_up_docstring_does_not_count():
    assert Undocumented.__doc__ and not written_docstring(Undocumented)


def test_importing_the_library_loads_no_game_and_no_yaml():
    code = "import sys, solitaire; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert sorted(name for name in loaded if name.startswith(("solitaire", "yaml"))) == ["solitaire"]
    assert set(solitaire.__all__) <= set(dir(solitaire))
    assert not hasattr(solitaire, "no_such_name")


def test_the_taught_modules_need_no_import_of_their_own():
    code = "import solitaire as s; s.exchange.write_deal, s.library.SavedGame, s.pictures.svg"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_users_script_passes_mypy():
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "tests/support/typed_script.py"]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
