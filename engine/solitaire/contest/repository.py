"""What git says of the checked-out files. Git's record tells a link from a file on every system."""

import os
import subprocess
from typing import NamedTuple

from solitaire.core.errors import UsageError
from solitaire.core.text import printable, quote

_NOT_A_MERGE = (
    "can't tell what the pull request changes: on the pull_request event, give actions/checkout "
    "fetch-depth 2 and no ref"
)
_ABSENT, _PLAIN, _EXECUTABLE, _LINK_OR_SUBMODULE = "000000", "100644", "100755", "120000"
# In a fork's clone, upstream is the contest itself.
_LIKELY_BASES = ("upstream/main", "upstream/master", "origin/main", "origin/master", "main", "master")


class File(NamedTuple):
    path: str
    mode: str
    old_mode: str = _ABSENT

    @property
    def is_deleted(self) -> bool:
        return self.mode == _ABSENT

    @property
    def is_new(self) -> bool:
        return self.old_mode == _ABSENT

    @property
    def is_plain(self) -> bool:
        """False for a link or a submodule."""
        return self.mode in (_PLAIN, _EXECUTABLE)

    @property
    def was_plain(self) -> bool:
        return self.old_mode in (_PLAIN, _EXECUTABLE)


class PullRequest(NamedTuple):
    """The `files` that differ from the commit `base`. A renamed file is listed under both its names."""

    author: str
    base: str
    files: list[File]

    def old_content(self, file: File) -> bytes:
        return _git_output("cat-file", "blob", f"{self.base}:{file.path}")


def checked_out_pull_request(author: str, expected_commit: str | None) -> PullRequest:
    """GitHub checks out a test merge, whose first parent is the base branch as it is now."""
    commit, *parents = _git("rev-list", "--parents", "--max-count=1", "HEAD", "--").split()
    if len(parents) != 2 or commit != (expected_commit or commit):
        raise UsageError(_NOT_A_MERGE)
    return PullRequest(author, parents[0], _changed("diff-tree", "-r", parents[0], commit))


def planned_pull_request(author: str, base: str) -> PullRequest:
    """The one that committing every file, as it is now, would make."""
    commit = _commit_named(base)
    if commit is None:
        raise UsageError(f"there is no branch {quote(base)}")
    if _git("rev-list", "--max-count=1", f"HEAD..{commit}", "--"):
        raise UsageError(
            f"{printable(base)} has commits that yours lacks, which may close a deal or hold other entries: "
            f"run 'git merge {printable(base)}' first"
        )
    files = {file.path: file for file in _changed("diff", "--raw", commit, "--")}
    for new in _untracked("."):
        files[new.path] = files.get(new.path, new)._replace(mode=new.mode)
    return PullRequest(author, commit, sorted(files.values()))


def likely_base() -> str:
    for name in _LIKELY_BASES:
        if _commit_named(name):
            return name
    raise UsageError("can't tell which branch a pull request would go to: name it with --base")


def top_folder() -> str:
    return _git("rev-parse", "--show-toplevel").removesuffix("\n")


def files_in(folder: str) -> list[File]:
    records = _git("--literal-pathspecs", "ls-files", "--stage", "-z", "--", folder).split("\0")[:-1]
    tracked = [File(record.partition("\t")[2], mode=record.split()[0]) for record in records]
    return sorted([*tracked, *_untracked(folder)])


def _untracked(folder: str) -> list[File]:
    listing = _git("--literal-pathspecs", "ls-files", "--others", "--exclude-standard", "-z", "--", folder)
    return [
        File(path, _PLAIN if os.path.isfile(path) and not os.path.islink(path) else _LINK_OR_SUBMODULE)
        for path in listing.split("\0")[:-1]
    ]


def _commit_named(name: str) -> str | None:
    done = _run("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
    return done.stdout.decode().strip() or None


def _changed(command: str, *arguments: str) -> list[File]:
    # Records are ":OLD_MODE NEW_MODE ..." and then the path.
    records = _git(command, "-z", "--no-renames", "--ignore-submodules=none", *arguments).split("\0")[:-1]
    return [
        File(path, mode=facts.split()[1], old_mode=facts.split()[0].removeprefix(":"))
        for facts, path in zip(records[::2], records[1::2], strict=True)
    ]


def _git(*arguments: str) -> str:
    return os.fsdecode(_git_output(*arguments))


def _git_output(*arguments: str) -> bytes:
    done = _run(*arguments)
    if done.returncode:
        raise UsageError(f"a contest needs a checked-out repository: {os.fsdecode(done.stderr).strip()}")
    return done.stdout


def _run(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], capture_output=True, check=False)
    except OSError as cause:
        raise UsageError(f"a contest needs git, which can't be run: {cause.strerror}") from None
