import errno
import gzip
import hashlib
import random
import re
from pathlib import Path, PurePosixPath

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from isofunc import downloads
from isofunc.downloads import FOLDER, download, download_path, url_of
from isofunc.errors import InputError
from tests.faulty_server import serving

BODY = random.Random(0).randbytes(200_000)
MD5 = hashlib.md5(BODY).hexdigest()


@pytest.fixture
def server():
    with serving(BODY) as server:
        yield server


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(downloads, "sleep", taken.append)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return taken


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new/file"


def ranges(server):
    return [asked for _, asked in server.requests]


def test_a_download_leaves_the_file_alone_in_its_folder(server, path):
    download(f"{server.url}/a b/é%20.gz?x=1", path, MD5.upper())
    assert path.read_bytes() == BODY
    assert list(path.parent.iterdir()) == [path]
    assert server.requests == [("/a%20b/%C3%A9%20.gz?x=1", None)]


@pytest.mark.parametrize("fault", ["truncate", "stall"])
def test_a_broken_transfer_resumes(server, path, fault):
    server.faults = [fault]
    download(server.url, path, timeout=1)
    assert path.read_bytes() == BODY
    assert ranges(server)[:2] == [None, "bytes=100000-"]


def test_attempts_that_get_further_are_not_counted(server, path, pauses):
    server.faults = ["truncate"] * 5
    download(server.url, path, attempts=2)
    assert path.read_bytes() == BODY
    assert pauses == [2] * 5


@pytest.mark.parametrize(
    "fault",
    [500, 503, 416, b"", b"\r\n", b"\n<!DOCTYPE html><p>Busy", b"<HTML>", "no ranges", "wrong range"],
)
def test_a_passing_fault_is_outlasted(server, path, fault):
    server.faults = ["truncate", fault]
    download(server.url, path)
    assert path.read_bytes() == BODY


def test_pauses_double_and_obey_the_server(server, path, pauses):
    server.faults = [429, 503, 503, 429]
    download(server.url, path)
    assert pauses == [7, 4, 8, 16]


@pytest.mark.parametrize(
    ("faults", "cause", "requests"),
    [
        ([404], "404 Not Found", 1),
        ([403], "403 Forbidden", 1),
        ([429] * 3, "429 Too Many Requests", 3),
        ([b""] * 3, "an empty page", 3),
        ([b"<!doctype html>"] * 3, "a web page", 3),
        (["truncate", 503, 503], "503", 3),
    ],
)
def test_a_lasting_fault_gives_a_plain_message_and_no_file(server, path, faults, cause, requests):
    server.faults = faults
    with pytest.raises(InputError, match=f"{server.url}/go.obo.*{cause}"):
        download(f"{server.url}/go.obo", path, attempts=3)
    assert not path.exists()
    assert len(server.requests) == requests


def test_a_wrong_checksum_leaves_nothing(server, path):
    with pytest.raises(InputError, match=f"checksum is {MD5}, not 0000"):
        download(f"{server.url}/file#md5={'0' * 32}", path)
    assert not list(path.parent.iterdir())


def test_a_corrupt_copy_is_fetched_again(server, path):
    server.faults = [BODY[::-1]]
    download(server.url, path, MD5)
    assert path.read_bytes() == BODY


def test_a_cut_gzip_file_is_noticed_with_no_length_or_checksum(server, path):
    server.body, server.faults = gzip.compress(BODY), ["truncate unannounced"]
    download(server.url, path)
    assert path.read_bytes() == server.body


def interrupt(server, path):
    server.faults = ["truncate"]
    with pytest.raises(InputError, match="after 100,000 of 200,000 bytes"):
        download(server.url, path, attempts=1)
    assert not path.exists()


@pytest.mark.parametrize(
    ("tag", "md5", "asked"),
    [('"1"', None, "bytes=100000-"), (None, MD5, "bytes=100000-"), (None, None, None), ('W/"1"', None, None)],
)
def test_the_next_run_resumes_if_a_change_would_be_noticed(server, path, tag, md5, asked):
    server.tag = tag
    interrupt(server, path)
    download(server.url, path, md5)
    assert path.read_bytes() == BODY
    assert ranges(server) == [None, asked]


@pytest.mark.parametrize(("tag", "address"), [('"2"', ""), ('"1"', "/other")])
def test_parts_of_two_files_are_never_joined(server, path, tag, address):
    interrupt(server, path)
    server.body, server.tag = BODY[::-1], tag
    download(server.url + address, path)
    assert path.read_bytes() == BODY[::-1]


def test_a_full_disk_is_named_at_once(server, path, pauses, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full)
    with pytest.raises(InputError, match="No space left on device. Make room"):
        download(server.url, path)
    assert not pauses
    assert not path.exists()


@pytest.mark.parametrize("url", ["http://127.0.0.1:port/x", "http://[/x", "go.obo", "file:///go.obo"])
def test_what_is_no_web_address_is_refused_at_once(path, pauses, url):
    with pytest.raises(InputError, match="address"):
        download(url, path)
    assert not pauses


def test_a_path_keeps_the_suffix():
    assert download_path("https://example.org/go/a%20$(b).gaf.gz?x=1#md5=0").endswith("/a_b_.gaf.gz")


@given(st.text())
@example("../../{x}/~+2F/..")
@example("x" * 178 + "..")
@example("é" * 300)
def test_a_path_is_safe_and_spells_its_url(ending):
    url = f"https://example.org/{ending}"
    *folders, name = PurePosixPath(download_path(url)).relative_to(FOLDER).parts
    assert all(re.fullmatch(r"\w[\w.+~-]{0,230}", part, re.ASCII) for part in [*folders, name])
    assert url_of("/".join(folders)) == url
