import gzip

import pytest

from isofunc.errors import InputError
from isofunc.reads.fastq import are_mates, merge, read_fastq

CLEAN = b"@a 1\nACGT\n+\n@III\n@b 1\nGGC\n+b\n+II\n"


def save(folder, name, content):
    (folder / name).write_bytes(content)
    return folder / name


def merged(library):
    return [
        [(name.strip(), bases) for name, bases, _ in read_fastq(library.folder / f)] for f in library.files
    ]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        gzip.compress(CLEAN),
        gzip.compress(CLEAN[:17]) + gzip.compress(CLEAN[17:]),
        CLEAN.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + CLEAN,
        CLEAN.rstrip(),
        b"\n" + CLEAN.replace(b"@b", b"\n@b") + b"\n\n",
    ],
    ids=["clean", "gzip", "joined gzips", "crlf", "bom", "no last newline", "blank lines"],
)
def test_a_file_is_read_however_it_was_saved(tmp_path, content):
    reads = read_fastq(save(tmp_path, "reads.fq", content))
    assert [read[1:] for read in reads] == [("ACGT", "@III"), ("GGC", "+II")]


@pytest.mark.parametrize("cut", range(18, len(CLEAN) - 1))
def test_a_file_cut_inside_a_record_is_refused(tmp_path, cut):
    with pytest.raises(InputError, match=r"cut\.fq, line 5: this is not a whole FASTQ record"):
        list(read_fastq(save(tmp_path, "cut.fq", CLEAN[:cut])))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(CLEAN * 50)[:-12], "cut short"),
        (gzip.compress(CLEAN)[:-8] + bytes(8), "damaged"),
        (b">a\nACGT\n>b\nACGT\n", "another format"),
        (b"@a\n" + b"A" * 2001 + b"\n+\n" + b"I" * 2001, "2,001 bases"),
    ],
    ids=["cut gzip", "bad checksum", "fasta", "long read"],
)
def test_an_unusable_file_is_named_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"bad.fq.*{cause}"):
        list(read_fastq(save(tmp_path, "bad.fq", content)))


def test_runs_are_joined_under_unique_names_that_mates_share(tmp_path):
    run = [
        save(tmp_path, f"{mate}.fq", f"@x.{mate}\n{'AC'[mate - 1] * mate}\n+\n{'I' * mate}\n".encode())
        for mate in (1, 2)
    ]
    library = merge([run, run], tmp_path / "out")
    assert merged(library) == [[("@1", "A"), ("@2", "A")], [("@1", "CC"), ("@2", "CC")]]
    assert (library.fragments, library.longest_read, library.paired) == (2, 2, True)


def test_a_read_trimmed_to_nothing_keeps_its_place(tmp_path):
    library = merge([[save(tmp_path, "a.fq", b"@a\n\n+\n\n@b\nAC\n+\nII\n")]], tmp_path / "out")
    assert merged(library) == [[("@1", "N"), ("@2", "AC")]]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (CLEAN[:17], r"2\.fq ends after 1 reads, but its mate .*1\.fq has more"),
        (CLEAN * 2, r"1\.fq ends after 2 reads, but its mate .*2\.fq has more"),
        (CLEAN[17:] + CLEAN[:17], "do not pair up: read 1 is @a in one and @b in the other"),
    ],
)
def test_files_that_are_not_mates_are_refused(tmp_path, second, message):
    with pytest.raises(InputError, match=message):
        merge([[save(tmp_path, "1.fq", CLEAN), save(tmp_path, "2.fq", second)]], tmp_path / "out")


def test_one_file_is_not_a_pair(tmp_path):
    with pytest.raises(InputError, match="both fq1 and fq2"):
        merge([[save(tmp_path, "1.fq", CLEAN)] * 2], tmp_path / "out")


@pytest.mark.parametrize(
    ("first", "second", "mates"),
    [
        ("@x/1", "@x/2", True),
        ("@SRR1.7.1 length=9", "@SRR1.7.2 length=8", True),
        ("@M1:2:3 1:N:0", "@M1:2:3 2:N:0", True),
        ("@x_R1", "@x_R2", True),
        ("@SRR1.7", "@SRR2.7", False),
        ("@x11/1", "@x12/2", False),
    ],
)
def test_mates_are_known_by_name(first, second, mates):
    assert are_mates(first, second) == mates


def test_an_empty_run_is_noted(tmp_path):
    library = merge([[save(tmp_path, "a.fq", CLEAN)], [save(tmp_path, "b.fq", b"")]], tmp_path / "out")
    assert (library.fragments, library.notes) == (2, [f"{tmp_path / 'b.fq'} holds no reads"])
