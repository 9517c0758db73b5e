"""A folder of generated pages, which may also hold other people's files.

Each page ends with a seal: a digest of its name and content. Only a file with an unbroken seal is ever
replaced or removed, so a page that someone has edited, or copied under another name, is safe too.
"""

import os
from collections.abc import Collection, Iterator
from hashlib import sha256
from pathlib import Path

from solitaire.core.errors import UsageError, storage_error
from solitaire.replay.storage import check_writable, write_text

_SEAL = "<!-- Written by solitaire, which replaces this page only while it is unchanged: {} -->\n"
_SEAL_LENGTH = len(_SEAL.format(sha256().hexdigest()))


class SiteFolder:
    def __init__(self, path: str | os.PathLike[str], names: Collection[str]) -> None:
        """Make the folder, and check that pages with these names can be written without loss."""
        if not os.fspath(path):
            raise UsageError("a site needs the name of a folder")
        self._path, self._names = Path(path), frozenset(names)
        try:
            self._path.mkdir(parents=True, exist_ok=True)
        except OSError as cause:
            raise storage_error("create the folder", str(path), cause) from None
        for page in (self._path / name for name in names):
            if os.path.lexists(page) and not _is_sealed(page):
                raise UsageError(
                    "the site would replace this file, which it did not write or which was changed since: "
                    "move it away, or choose another folder",
                    file=str(page),
                )
            check_writable(page)

    def write(self, name: str, text: str) -> str:
        """Returns the page's path."""
        write_text(self._path / name, text + _seal(name, text))
        return str(self._path / name)

    def pages_of_others(self) -> Iterator[tuple[Path, str]]:
        """Each page that would stay as it is, and its text. An editor's `page.html.bak` is one too."""
        for page in sorted(self._path.glob("*.htm*")):
            if page.is_file() and not _is_sealed(page):
                try:
                    yield page, page.read_text(encoding="utf-8", errors="replace")
                except OSError as cause:
                    raise storage_error("read it", str(page), cause) from None

    def remove_outdated_pages(self) -> None:
        for page in self._path.glob("*.html"):
            if page.name not in self._names and _is_sealed(page):
                try:
                    page.unlink()
                except OSError as cause:
                    raise storage_error("remove it", str(page), cause) from None


def _seal(name: str, text: str) -> str:
    return _SEAL.format(sha256(f"{name}\n{text}".encode()).hexdigest())


def _is_sealed(page: Path) -> bool:
    if page.is_symlink() or not page.is_file():
        return False
    try:
        # Reading as text undoes any change of line endings, such as git makes on Windows.
        text = page.read_text(encoding="utf-8")
        return text.endswith(_seal(page.name, text[:-_SEAL_LENGTH]))
    except (OSError, UnicodeError):
        return False
