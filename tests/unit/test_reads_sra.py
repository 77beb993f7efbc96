"""The real fasterq-dump, offline, and a stand-in for prefetch."""

import os
import shutil

import pytest

from isofunc.errors import InputError
from isofunc.reads.fastq import merge
from isofunc.reads.sra import contents, dump, dumped, find_archive, prefetch
from tests.offline import fake_program, go_offline


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    return go_offline(tmp_path, os.environ, monkeypatch)


def shapes(folder):
    """Mates and fragments of each run that was dumped."""
    runs, _ = dumped(folder)
    return [(len(run), merge([run], folder / "merged").fragments) for run in runs]


@pytest.mark.parametrize(
    ("name", "expected", "notes"),
    [
        ("ERR3487613", [(2, 10)], []),
        ("SRR139146", [(1, 3896)], ["SRR139146: 3,896 technical reads were left out"]),
        (
            "SRR6336806",
            [(2, 785), (1, 1822)],
            ["SRR6336806: reads without a mate were used as single-end reads"],
        ),
    ],
)
def test_real_archives_convert(data, tmp_path, name, expected, notes):
    dump(data / f"formats/sra/{name}.sra", name, tmp_path / "out", 1)
    assert shapes(tmp_path / "out") == expected
    assert dumped(tmp_path / "out")[1] == notes


def test_an_archive_may_have_any_name_and_is_left_as_it_was(data, tmp_path):
    original = data / "formats/sra/ERR3487613.sra"
    archive = shutil.copy(original, tmp_path / "-my 'run' $(x)_1#.sra")
    dump(archive, archive.name, tmp_path / "out", 1)
    assert shapes(tmp_path / "out") == [(2, 10)]
    assert archive.read_bytes() == original.read_bytes()


def test_a_cut_archive_gives_a_plain_message(data, tmp_path):
    (tmp_path / "cut.sra").write_bytes((data / "formats/sra/SRR6336806.sra").read_bytes()[:300_000])
    with pytest.raises(InputError, match=r"(?s)cut\.sra: fasterq-dump could not convert it.*fetch it again"):
        dump(tmp_path / "cut.sra", "cut.sra", tmp_path / "out", 1)


def test_an_index_read_is_left_out_and_said(tmp_path):
    (tmp_path / "fastq").mkdir()
    for number, size in enumerate([90, 8, 80], 1):
        (tmp_path / f"fastq/run_{number}.fastq").write_text("A" * size)
    assert contents(tmp_path, "x", "") == {
        "runs": [["fastq/run_1.fastq", "fastq/run_3.fastq"]],
        "notes": ["x: of 3 reads a spot, all but the two longest were left out"],
    }


@pytest.mark.parametrize("delivery", ["ERR1/ERR1.sra", "ERR1/ERR1.sralite", "ERR1.sralite"])
def test_whatever_prefetch_delivers_converts(data, tmp_path, programs, delivery):
    archive = str(data / "formats/sra/ERR3487613.sra")
    deliver = f"Path({delivery!r}).parent.mkdir(exist_ok=True); shutil.copy({archive!r}, {delivery!r})"
    fake_program(
        programs, "prefetch", f"assert '--max-size' in sys.argv and sys.argv[-1] == 'ERR1'\n{deliver}"
    )
    prefetch("ERR1", tmp_path / "sra")
    dump(tmp_path / "sra", "ERR1", tmp_path / "out", 1)
    assert shapes(tmp_path / "out") == [(2, 10)]


RESUMING = """
part, lock = Path("SRR1/SRR1.sra.tmp"), Path("SRR1/SRR1.sra.lock")
assert not lock.exists()
part.parent.mkdir(exist_ok=True)
with part.open("a") as stream:
    stream.write("x")
if part.stat().st_size < 4:
    lock.touch()
    sys.exit("connection lost")
part.rename("SRR1/SRR1.sra")
"""


def test_prefetch_retries_and_resumes_and_shows_no_partial_run(tmp_path, programs):
    fake_program(programs, "prefetch", RESUMING)
    with pytest.raises(InputError, match="did not deliver SRR1 in 2 attempts. It said: connection lost"):
        prefetch("SRR1", tmp_path / "sra", attempts=2, pause=0)
    assert not (tmp_path / "sra").exists()
    prefetch("SRR1", tmp_path / "sra", attempts=2, pause=0)
    assert find_archive(tmp_path / "sra", "SRR1").read_text() == "xxxx"


def test_a_prefetch_that_succeeds_without_a_file_has_failed(tmp_path, programs):
    fake_program(programs, "prefetch", "print('SRR1 is larger than maximum allowed: skipped')")
    with pytest.raises(InputError, match="skipped"):
        prefetch("SRR1", tmp_path / "sra", attempts=1)
