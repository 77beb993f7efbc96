"""Users' names, made safe for paths and wildcards."""

import hashlib
import re

KEY_PATTERN = r"[A-Za-z0-9][A-Za-z0-9_-]*"


def path_key(name: str) -> str:
    """A plain lower-case name as it is; any other is cleaned and gets a hash, so that no two collide.

    Upper case counts as not plain because some file systems ignore case.
    """
    if re.fullmatch(r"[a-z0-9][a-z0-9_]{0,59}", name):
        return name
    cleaned = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")[:40] or "x"
    return f"{cleaned}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
