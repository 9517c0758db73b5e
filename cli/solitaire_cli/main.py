"""Builds the Typer app, and turns every failure into a message and an exit code."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import solitaire
from solitaire import SolitaireError, StorageError, UsageError
from solitaire.games import every_game

from . import output
from .options import with_flag_groups

# The groups of `--help`. Each command is a function, in the module of `commands` that is named beside it.
COMMANDS_BY_JOB = {
    "Play": {
        "play": "play",
        "new": "play",
        "move": "move",
        "show": "move",
        "legal": "move",
        "hint": "play",
        "undo": "move",
        "correct": "move",
        "restart": "move",
        "puzzle": "play",
        "rules": "play",
    },
    "Your library": {"games": "library", "stats": "library", "config": "library"},
    "Replay": {"replay": "replay", "analyze": "replay"},
    "Verify and rank": {"verify": "verify", "scores": "rank", "entry": "verify", "arena": "rank"},
    "Study deals": {"solve": "study", "survey": "study", "deal": "study"},
}
COMMANDS = {name: module for job in COMMANDS_BY_JOB.values() for name, module in job.items()}


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit code."""
    name = arguments[0] if arguments and arguments[0] in COMMANDS else None
    error: SolitaireError
    output.speak_in_words(False)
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
        reason = (cause.strerror or str(cause)).lower()
        error = StorageError(f"can't go on: {reason}", file=cause.filename or "standard output")
    output.report_error(error, as_json="--json" in arguments)
    return output.exit_code(error)


def build_app(only: str | None = None) -> typer.Typer:
    """The whole app, or just one command of it: setting up the others would slow every `move`."""
    app = typer.Typer(
        cls=_CommandsByJob,
        add_completion=only is None,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_root)
    for name in [only] if only else COMMANDS:
        module = import_module(f"{__package__}.commands.{COMMANDS[name]}")
        app.command(name)(with_flag_groups(getattr(module, name)))
    return app


class _CommandsByJob(TyperGroup):
    """Typer's plain help has one list of commands, and this gives it one for each job."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, COMMANDS))
        # Two columns of indentation, and two between a name and its summary.
        room = formatter.width - widest - 4
        for job, names in COMMANDS_BY_JOB.items():
            rows = [(name.ljust(widest), self.commands[name].get_short_help_str(room)) for name in names]
            with formatter.section(job):
                formatter.write_dl(rows)


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        search = "compiled" if all(kind.is_search_compiled() for kind in every_game()) else "interpreted"
        output.say(f"solitaire {solitaire.__version__} ({search} search)")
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
