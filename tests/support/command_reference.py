"""Writes docs/commands.md from the commands' own help."""

import typer

from solitaire_cli.main import build_app
from tests.support.vectors import ROOT

PAGE = ROOT / "docs" / "commands.md"


def reference():
    group = typer.main.get_command(build_app())
    top = group.make_context("solitaire", [], terminal_width=100)
    sections = ["# Commands\n\nGenerated from `--help`. See also [exit codes and JSON](programming.md).\n"]
    for name, command in group.commands.items():
        context = command.make_context(name, [], parent=top, resilient_parsing=True)
        sections.append(f"## {name}\n```text\n{command.get_help(context)}\n```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(reference())
