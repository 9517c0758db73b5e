"""The entry point: builds the Typer app, and turns every failure into a message and an exit code."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

import solitaire
from solitaire.core.errors import SolitaireError, UsageError, storage_error

from . import output

# Each command, and the module in `commands` that has a function of its name.
COMMANDS = {
    "play": "play",
    "new": "new",
    "move": "move",
    "show": "show",
    "legal": "show",
    "undo": "move",
    "restart": "move",
    "games": "games",
    "rules": "rules",
    "replay": "replay",
    "verify": "verify",
    "scores": "scores",
    "hint": "hint",
    "analyze": "analyze",
    "solve": "solve",
    "survey": "survey",
    "deal": "deal",
}


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        from solitaire.games.klondike.solver.kernel import IS_COMPILED

        output.say(
            f"solitaire {solitaire.__version__} ({'compiled' if IS_COMPILED else 'interpreted'} search)"
        )
        raise typer.Exit


def _root(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Play Klondike and Superstition. Every game is a replay that anyone can verify.

    \b
    Example:
      solitaire play klondike
    """
    if context.invoked_subcommand is None:
        output.say(context.get_help())


def build_app(only: str | None = None) -> typer.Typer:
    """The whole app, or just one command of it: setting up the others would slow every `move`."""
    app = typer.Typer(
        add_completion=only is None,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_root)
    for name in [only] if only else COMMANDS:
        app.command(name)(getattr(import_module(f"{__package__}.commands.{COMMANDS[name]}"), name))
    return app


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit code."""
    name = arguments[0] if arguments and arguments[0] in COMMANDS else None
    error: SolitaireError
    try:
        command = typer.main.get_command(build_app(name))
        code = command.main(arguments, prog_name="solitaire", standalone_mode=False)
        return code if isinstance(code, int) else 0
    except SolitaireError as failure:
        error = failure
    except typer.TyperException as failure:
        problem = " ".join(failure.format_message().split())
        error = UsageError(f"{problem} (see: solitaire {name + ' ' if name else ''}--help)")
    except (KeyboardInterrupt, typer.Abort):
        return output.INTERRUPTED
    except OSError as cause:
        error = storage_error("go on", cause.filename or "standard output", cause)
    output.report_error(error, as_json="--json" in arguments)
    return output.exit_code(error)


def main() -> NoReturn:
    for stream, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, stream) is None:
            setattr(sys, stream, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except (OSError, output.ReaderLeft) as cause:
        code = output.PIPE_CLOSED if isinstance(cause, output.ReaderLeft) else output.BAD_USAGE
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(code)
