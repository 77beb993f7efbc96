import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isofunc.errors import InputError
from isofunc.formats.tables import read_table

CLEAN = "transcript_id\tgene_id\tsymbol\nt1\t007\tNA\nt2\t1e5\t\n"
ROWS = [["t1", "007", "NA"], ["t2", "1e5", ""]]


def read(folder, content):
    path = folder / "table.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path, ["transcript_id", "gene_id"], ["symbol", "absent"])


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        (CLEAN, [2, 3]),
        (gzip.compress(CLEAN.encode()), [2, 3]),
        ("\ufeff" + CLEAN.replace("\n", "\r\n"), [2, 3]),
        (CLEAN.replace("\n", "\r"), [2, 3]),
        *[(CLEAN.replace("\t", mark), [2, 3]) for mark in (",", ";", "|", " , ")],
        ("#Transcript ID\tGENE-ID\t Symbol \nt1\t007\tNA\nt2\t1e5", [2, 3]),
        ("Table 1: transcript_id and gene_id\n\n" + CLEAN, [4, 5]),
        ("sep=;\nMy genes;;\nsymbol;gene_id;transcript_id\n;;\nNA;007;t1\n\n# a remark\n;1e5;t2\n", [5, 8]),
        ('"transcript_id","gene_id","symbol",note\n"t1","007","NA","two\nlines, ""so"""\nt2,1e5,,\n', [2, 4]),
        ('transcript_id\tgene_id\tsymbol\tnote\nt1\t007\tNA\t"odd" one\nt2\t1e5\t\t5" end\n', [2, 3]),
        ('"transcript_id"\t"gene_id"\t"symbol"\n"1"\t"t1"\t"007"\t"NA"\n"2"\t"t2"\t"1e5"\t""\n', [2, 3]),
        (",transcript_id,gene_id,symbol,,\n0,t1,007,NA,,,\n1,t2,1e5\n", [2, 3]),
        (CLEAN.replace("t2", "transcript_id\tgene_id\tsymbol\nt2"), [2, 4]),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, content, lines):
    table = read(tmp_path, content)
    assert list(table.columns) == ["transcript_id", "gene_id", "symbol"]
    assert table.to_numpy().tolist() == ROWS
    assert list(table.index) == lines


def test_columns_may_be_lined_up_with_spaces(tmp_path):
    assert read(tmp_path, "transcript_id   gene_id\nt1              007\n").to_numpy().tolist() == [
        ["t1", "007"]
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("My genes\ntranscript_id,gene\nt1,g1\n", "'gene_id' is missing .line 2 has"),
        ("transcript_id,gene_id,Gene ID\n", "'gene_id' is there twice"),
        ("transcript_id,gene_id\nt1,g1\nt2,g,2\n", "line 3: the row has 3 cells"),
        ("transcript_id gene_id symbol\nt1 A\n", "line 2: the row has 2 cells"),
        ("transcript_id\tgene_id\nt1,g1\n", "line 2: the row is not separated"),
        ('transcript_id,gene_id\nt1,"g1\nt2,g2\n', "line 2: a quotation mark"),
        ('transcript_id,gene_id\nt1,"g1\nt2,g2"\n', "line 2: .* line break"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (gzip.compress(CLEAN.encode())[:-12], "cut short or damaged"),
        (gzip.compress(CLEAN.encode())[:-8] + bytes(8), "cut short or damaged"),
        (gzip.compress(CLEAN.encode())[:10] + b"\xff" * 60, "cut short or damaged"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=f"table.txt.*{message}"):
        read(tmp_path, content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="absent.tsv: there is no such file"):
        read_table(tmp_path / "absent.tsv", ["gene_id"])


CELLS = st.text("ab \"',;|#=é", max_size=5).map(lambda text: f"x{text}".strip()) | st.just('"q"')


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=4), st.sampled_from("\t,;"))
def test_whatever_a_spreadsheet_writes_comes_back(tmp_path_factory, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["transcript_id", "gene_id", "symbol"], *rows])
    assert read(tmp_path_factory.mktemp("table"), text.getvalue()).to_numpy().tolist() == rows
