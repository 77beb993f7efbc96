"""Downloads that survive faults. A file gets its own name only once it is whole."""

import errno
import gzip
import hashlib
import logging
import re
import zlib
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from time import sleep
from urllib.error import HTTPError, URLError
from urllib.parse import quote, unquote, unquote_to_bytes
from urllib.request import Request, urlopen

from isofunc.errors import InputError

log = logging.getLogger(__name__)

FOLDER = "resources/downloads"
CHUNK = 1 << 16
LONGEST_PAUSE = 300  # seconds, whatever a server asks for
PASSING_STATUSES = (408, 425, 429)  # and every 5xx
ADDRESS = re.compile(r"(https?|ftp)://[\w-]+(\.[\w-]+)*\.?(:\d{1,5})?([/?]|$)")
WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|!--|html|head|body)", re.I)


class Damaged(Exception):
    """What has arrived is not the file, so the next attempt starts afresh."""


def download_path(url: str) -> str:
    """Where a URL is kept. The folders spell the URL, so that a cluster job can tell it from the path."""
    spelled = re.sub(rb"[^A-Za-z0-9./_-]", lambda byte: b"+%02X" % ord(byte[0]), url.encode()).decode()
    # A file system allows 255 characters a name, and the underscore keeps ".." from being a folder.
    folders = [f"_{spelled[start : start + 200].replace('/', '~')}" for start in range(0, len(spelled), 200)]
    name = re.sub(r"[^A-Za-z0-9._-]+", "_", unquote(re.split("[?#]", url)[0].rpartition("/")[2]))
    return "/".join([FOLDER, *folders, name[-100:].lstrip(".-") or "file"])


def url_of(folders: str) -> str:
    """The URL that the folders of a `download_path` spell."""
    spelled = "".join(folder[1:] for folder in folders.split("/"))
    return unquote_to_bytes(spelled.replace("~", "/").replace("+", "%")).decode()


def download(
    url: str,
    path: str | Path,
    md5: str | None = None,
    *,
    attempts: int = 6,
    timeout: float = 60,
    pause: float = 2,
) -> None:
    """Fetch a URL to a path, or raise `InputError`. The checksum may also end the URL, as `#md5=...`.

    It gives up after `attempts` in a row that get no further. The `pause` between them doubles.
    """
    url, _, fragment = url.partition("#")
    if not ADDRESS.match(url):
        raise InputError(f"{url} is not a web address. Write it as https://host/path, with no user name.")
    transfer = Transfer(url, Path(path), md5 or fragment.partition("md5=")[2], timeout)
    furthest, failures = transfer.size, 0
    while True:
        try:
            return transfer.attempt()
        except (Damaged, OSError, HTTPException) as fault:
            if isinstance(fault, OSError) and fault.errno in (errno.ENOSPC, errno.EDQUOT):
                raise InputError(
                    f"Could not save {path}: {fault.strerror}. Make room and run again."
                ) from None
            if isinstance(fault, Damaged):
                transfer.discard()
            failures = 1 if transfer.size > furthest else failures + 1
            furthest = max(furthest, transfer.size)
            if failures >= attempts or is_final(fault):
                raise InputError(
                    f"Could not download {url}: {cause(fault)}. Check the address and the connection and "
                    "run again, or fetch the file yourself and give its path in place of the address."
                ) from None
            wait = min(max(pause * 2 ** (failures - 1), asked_pause(fault)), LONGEST_PAUSE)
            log.info("%s: %s. Trying again in %g s.", url, cause(fault), wait)
            sleep(wait)


def cause(fault: BaseException | str) -> str:
    if isinstance(fault, HTTPError):
        return f"the server answered {fault.code} {fault.reason}"
    if isinstance(fault, URLError):
        return cause(fault.reason)
    return str(fault)


def is_final(fault: Exception) -> bool:
    return isinstance(fault, HTTPError) and fault.code < 500 and fault.code not in PASSING_STATUSES


def asked_pause(fault: Exception) -> int:
    seconds = fault.headers.get("Retry-After", "") if isinstance(fault, HTTPError) else ""
    return int(seconds) if seconds.isdecimal() else 0


class Transfer:
    """A download under way. Its part file outlives a killed run, so that the next run resumes it."""

    def __init__(self, url: str, path: Path, md5: str, timeout: float) -> None:
        self.url, self.path, self.md5, self.timeout = url, path, md5.lower(), timeout
        self.part = path.with_name(f"{path.name}.part")
        self.version = path.with_name(f"{path.name}.part.version")  # which file the part is a part of

    @property
    def size(self) -> int:
        return self.part.stat().st_size if self.part.exists() else 0

    def attempt(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.receive()
        self.verify()
        self.part.replace(self.path)
        self.discard()

    def discard(self) -> None:
        self.part.unlink(missing_ok=True)
        self.version.unlink(missing_ok=True)

    def request(self) -> Request:
        """Ask for the rest alone only if a file that has changed since would be noticed."""
        request = Request(quote(self.url, safe="%/:=&?~+!$,;'@()*[]"), headers={"User-Agent": "isofunc"})
        url, _, version = (self.version.read_text() if self.version.exists() else "").rpartition("\n")
        if self.size and url == self.url and (version or self.md5):
            request.add_header("Range", f"bytes={self.size}-")
            if version:
                request.add_header("If-Range", version)
        return request

    def receive(self) -> None:
        try:
            response = urlopen(self.request(), timeout=self.timeout)
        except HTTPError as error:
            error.close()
            if error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                raise Damaged("the server would not resume") from None
            raise
        with response:
            headers, start = response.headers, 0
            length = headers.get("Content-Length", "")
            whole = int(length) if length.isdecimal() else None
            if response.status == HTTPStatus.PARTIAL_CONTENT:
                span = re.fullmatch(rf"bytes {self.size}-\d+/(\d+)", headers.get("Content-Range", ""))
                if not span:
                    raise Damaged("the server sent another part than the one asked for")
                start, whole = self.size, int(span[1])
            with self.part.open("ab" if start else "wb") as stream:
                tag = headers.get("ETag", "W/")  # a weak tag does not vouch for the bytes
                version = headers.get("Last-Modified", "") if tag.startswith("W/") else tag
                self.version.write_text(f"{self.url}\n{version}")
                while chunk := response.read1(CHUNK):
                    stream.write(chunk)
        if whole is not None and self.size != whole:
            raise ConnectionError(f"the connection ended after {self.size:,} of {whole:,} bytes")

    def verify(self) -> None:
        with self.part.open("rb") as stream:
            head = stream.read(1024)
            stream.seek(0)
            if not head.strip():
                raise Damaged("the server sent an empty page")
            if WEB_PAGE.match(head):
                raise Damaged("the server sent a web page in place of the file")
            if self.md5:
                digest = hashlib.file_digest(stream, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
                if digest != self.md5:
                    raise Damaged(f"its MD5 checksum is {digest}, not {self.md5}")
            elif head.startswith(b"\x1f\x8b"):  # gzip carries a checksum of its own
                try:
                    with gzip.open(stream) as unpacked:
                        while unpacked.read(CHUNK):
                            pass
                except (EOFError, zlib.error, gzip.BadGzipFile):
                    raise Damaged("the compressed file is cut short or damaged") from None
