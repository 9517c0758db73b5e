"""A rule that the player may choose. Flags, replay keys and error messages all follow from it."""

from typing import NamedTuple

from .errors import RuleError
from .text import listed, quote

RuleValues = dict[str, str | int]
# Up to this many numbers are spelled out: "1, 2 or 3", but "1 to 99".
_FEW_NUMBERS = 4


class RuleOption(NamedTuple):
    """Its value is one of `numbers` or one of `words`."""

    name: str
    default: str | int
    help: str
    numbers: range = range(0)
    words: tuple[str, ...] = ()

    @property
    def usage(self) -> str:
        """The values in the style of a help page, such as `N|unlimited`."""
        return "|".join(self._values(many_numbers="N"))

    def read(self, value: str | int) -> str | int:
        """The value as a game holds it. Raises `UsageError` for one that is not on offer."""
        text = str(value).strip().lower()
        if text in self.words:
            return text
        is_decimal = text.isascii() and text.isdigit() and len(text) < 10
        if is_decimal and int(text) in self.numbers:
            return int(text)
        offered = self._values(many_numbers=f"{self.numbers.start} to {self.numbers.stop - 1}")
        raise RuleError.about(self.name, f"{self.name} is {listed(offered)}, not {quote(text)}")

    def _values(self, many_numbers: str) -> list[str]:
        if len(self.numbers) > _FEW_NUMBERS:
            return [many_numbers, *self.words]
        return [*map(str, self.numbers), *self.words]
