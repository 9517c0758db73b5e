"""Writes docs/commands.md from the commands' own help."""

from collections import Counter

import typer

from solitaire_cli.main import build_app
from tests.support.vectors import ROOT

PAGE = ROOT / "docs" / "commands.md"
OPENING = """\
# Commands

Generated from `--help`. The [shared options](#shared-options) are described once, at the end.
See also [JSON and exit codes](json.md).
"""


def reference():
    group = typer.main.get_command(build_app())
    top = group.make_context("solitaire", [], terminal_width=100)
    contexts = [
        command.make_context(name, [], parent=top, resilient_parsing=True)
        for name, command in group.commands.items()
    ]
    uses = Counter(row for context in contexts for row in option_rows(context).values())
    repeated = sorted((row for row, count in uses.items() if count > 1), key=flag_of)
    # A flag with two meanings stays with its commands.
    meanings = Counter(map(flag_of, repeated))
    shared = [row for row in repeated if meanings[flag_of(row)] == 1]
    formatter = top.make_formatter()
    formatter.write_dl(shared)
    sections = [section(context, shared) for context in contexts]
    return "\n".join([OPENING, *sections, f"## Shared options\n```text\n{formatter.getvalue()}```\n"])


def option_rows(context):
    """Each option, with its flags and its help as `--help` prints them."""
    options = (one for one in context.command.params if one.param_type_name == "option")
    return {option: option.get_help_record(context) for option in options}


def flag_of(row):
    return next(word for word in row[0].split() if word.startswith("--"))


def section(context, shared):
    flags = []
    for option, row in option_rows(context).items():
        option.hidden = row in shared
        if option.hidden:
            flags.append(f"`{flag_of(row)}`")
    context.command.add_help_option = False
    also = f"Shared options: {', '.join(flags)}.\n" if flags else ""
    return f"## {context.info_name}\n```text\n{context.command.get_help(context)}\n```\n{also}"


if __name__ == "__main__":
    PAGE.write_text(reference())
