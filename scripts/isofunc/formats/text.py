"""Opening users' text files."""

import gzip
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from isal.igzip_lib import IsalError
from xopen import xopen

from isofunc.errors import InputError


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """A UTF-8 file, compressed or not."""
    if not Path(path).is_file():
        raise InputError(f"{path}: there is no such file. Paths start from {Path.cwd()}.")
    try:
        with xopen(path, "rt", encoding="utf-8-sig", threads=0) as stream:
            yield stream
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not UTF-8 text. Save it as UTF-8 (in Excel: CSV UTF-8).") from None
    except (EOFError, zlib.error, IsalError, gzip.BadGzipFile, lzma.LZMAError):  # type: ignore[misc]
        raise InputError(f"{path}: the compressed file is cut short or damaged. Fetch it again.") from None
