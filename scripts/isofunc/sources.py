"""Which source files a rule's results depend on, so that editing one re-runs just the rules that use it."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from isofunc.layout import LIBRARY, ROOT

# A pattern and not `ast`, because this runs over the whole library each time the workflow is parsed.
IMPORT = re.compile(
    r"^[ \t]*(?:from (isofunc[\w.]*) import (\([^)]*\)|.*)|import (isofunc[\w.]*))", re.MULTILINE
)
# These shape logs and messages, never results.
PLUMBING = {"isofunc.job", "isofunc.progress", "isofunc.errors"}


def code(script: str, *modules: str) -> str:
    """A hash of `scripts/<script>.py` and all that it imports. Name any module that it loads at run time."""
    return digest(sources([ROOT / "scripts" / f"{script}.py", *map(module_file, modules)]))


def module_file(module: str, library: Path = LIBRARY) -> Path:
    path = library.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def sources(starts: list[Path], library: Path = LIBRARY) -> set[Path]:
    """These files, the library modules that they import transitively, and the assets beside those modules."""
    seen: set[Path] = set()
    todo = [path for path in starts if path.is_file()]
    while todo:
        if (path := todo.pop()) not in seen:
            seen.add(path)
            todo += imported(path, library)
    stages = {path.parent for path in seen if library in path.parent.parents}
    return seen.union(*map(assets, stages))


@cache
def imported(path: Path, library: Path) -> list[Path]:
    files = (module_file(name, library) for name in imported_names(path) if name not in PLUMBING)
    return [file for file in files if file.is_file()]


def imported_names(path: Path) -> Iterator[str]:
    for parent, members, module in IMPORT.findall(path.read_text(encoding="utf-8")):
        yield parent or module
        yield from (f"{parent}.{member}" for member in re.findall(r"\w+", members))


@cache
def assets(folder: Path) -> list[Path]:
    """Templates, styles and the like, at any depth."""
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return [path for path in files if path.suffix != ".py" and "__pycache__" not in path.parts]


def digest(paths: set[Path]) -> str:
    """By content alone, so that moving or reinstalling the workflow re-runs nothing."""
    return hashlib.sha256(b"".join(sorted(map(file_digest, paths)))).hexdigest()[:16]


@cache
def file_digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()
