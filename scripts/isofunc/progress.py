"""Progress of long steps."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Step = TypeVar("Step")


def progress(steps: Iterable[Step], what: str, total: int | None = None) -> Iterable[Step]:
    """Show progress and time left on the terminal, not in the log, once a step proves long."""
    return tqdm(steps, desc=what, total=total, file=sys.__stderr__, delay=10, mininterval=10, leave=False)
