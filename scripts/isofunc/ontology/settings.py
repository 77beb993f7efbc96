"""What the Snakefile needs to know of the `go` config. It has no heavy imports."""

import re
from pathlib import Path


def names_a_file(terms: str | list[str]) -> bool:
    """Whether `go.terms` is a path or URL, and not `all`, a subset's name or GO ids."""
    if isinstance(terms, list) or terms.lower() == "all":
        return False
    return not re.fullmatch(r"[\w: -]+", terms) or Path(terms).is_file()
