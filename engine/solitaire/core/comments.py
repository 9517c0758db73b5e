"""The one place where `#` comments are taken out of what people type."""

import re

COMMENT = re.compile(r"#[^\r\n]*")


def without_comments(text: str, *, keep: str | None = None) -> str:
    """Each line up to its `#`. `keep` is a pattern for text in which a `#` means something else."""
    if keep is None:
        return COMMENT.sub("", text)
    return re.sub(f"({keep})|{COMMENT.pattern}", r"\1", text)
