from typing import Annotated

import typer

from solitaire.core.text import counted, printable

from ..flags import options
from ..terminal import output


def entry(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Your GitHub name.")],
    base: Annotated[
        str | None,
        typer.Option(
            metavar="BRANCH", help="The contest's branch. Default: upstream/main, origin/main or main."
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check a contest entry as its pull request will be checked.

    Run it in your clone of the contest. Every change counts, whether it is committed or not. It judges by
    your last fetch, so pull first.

    \b
    Example:
      solitaire entry NAME
    """
    from solitaire.contest.workflow import judge_planned_entry

    ruling, base = judge_planned_entry(name, base)
    faults, checked = ruling.faults, len(ruling.judged)
    if as_json:
        errors = [output.error_data(fault) for fault in faults]
        data = {"ok": not faults, "base": base, "checked": checked, "errors": errors}
        output.emit(data | ({"passed_over": ruling.passed_over.to_dict()} if ruling.passed_over else {}))
    else:
        for fault in faults:
            output.say(f"FAILED {output.error_text(fault)}")
        if ruling.passed_over:
            output.say(f"The check {ruling.passed_over}.")
        verdict = (
            f"fail, with {counted(len(faults), 'fault')}"
            if faults
            else f"pass, with {counted(checked, 'replay')}"
        )
        output.say(f"A pull request by {printable(name)} to {printable(base)} would {verdict}.")
    if faults:
        raise typer.Exit(output.FAILED)
    output.note(
        f"note: this judges by your last fetch of {printable(base)}, and a deal may have closed since. "
        "To be sure, pull and check again."
    )
