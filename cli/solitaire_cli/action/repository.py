"""What git says of the checked-out files. Git's record tells a link from a file on every system."""

import os
import subprocess
from typing import NamedTuple

from solitaire import UsageError

_NOT_A_MERGE = (
    "can't tell what the pull request changes: on the pull_request event, give actions/checkout "
    "fetch-depth 2 and no ref"
)


class File(NamedTuple):
    path: str
    mode: str

    @property
    def is_deleted(self) -> bool:
        return self.mode == "000000"

    @property
    def is_plain(self) -> bool:
        """False for a link or a submodule."""
        return self.mode in ("100644", "100755")


def files_in(folder: str) -> list[File]:
    records = _git("--literal-pathspecs", "ls-files", "--stage", "-z", "--", folder).split("\0")[:-1]
    return [File(record.partition("\t")[2], mode=record.split()[0]) for record in records]


def changed_by_pull_request() -> list[File]:
    """GitHub checks out a trial merge, whose first parent is the base branch as it is now."""
    commit, *parents = _git("rev-list", "--parents", "--max-count=1", "HEAD", "--").split()
    if len(parents) != 2 or commit != os.environ.get("GITHUB_SHA", commit):
        raise UsageError(_NOT_A_MERGE)
    # A renamed file is listed under both its names. Records are ":OLD_MODE NEW_MODE ..." and then the path.
    fields = _git("diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", parents[0], commit)
    records = fields.split("\0")[:-1]
    return [
        File(path, mode=facts.split()[1]) for facts, path in zip(records[::2], records[1::2], strict=True)
    ]


def _git(*arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, check=False)
    except OSError as cause:
        raise UsageError(f"a contest needs git, which can't be run: {cause.strerror}") from None
    if done.returncode:
        raise UsageError(f"a contest needs a checked-out repository: {os.fsdecode(done.stderr).strip()}")
    return os.fsdecode(done.stdout)
