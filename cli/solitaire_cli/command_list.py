"""The commands, under the job that each one serves."""

from typing import Any

from typer.core import TyperGroup

# Each command names the module in `commands` that has a function of its name.
COMMANDS_BY_JOB = {
    "Play": {
        "play": "play",
        "new": "new",
        "move": "move",
        "show": "show",
        "legal": "show",
        "hint": "hint",
        "undo": "move",
        "correct": "move",
        "restart": "move",
        "puzzle": "puzzle",
        "rules": "rules",
    },
    "Your library": {"games": "games", "stats": "stats", "config": "config"},
    "Replay": {"replay": "replay", "analyze": "analyze"},
    "Verify and rank": {"verify": "verify", "scores": "scores", "entry": "entry", "arena": "arena"},
    "Study deals": {"solve": "solve", "survey": "survey", "deal": "deal"},
}
COMMANDS = {name: module for job in COMMANDS_BY_JOB.values() for name, module in job.items()}


class CommandsByJob(TyperGroup):
    """Typer's plain help has one list of commands, and this gives it one for each job."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, COMMANDS))
        # Two columns of indentation, and two between a name and its summary.
        room = formatter.width - widest - 4
        for job, names in COMMANDS_BY_JOB.items():
            rows = [(name.ljust(widest), self.commands[name].get_short_help_str(room)) for name in names]
            with formatter.section(job):
                formatter.write_dl(rows)
