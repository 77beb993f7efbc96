import pytest

from isofunc.bags import Bags
from isofunc.errors import InputError
from isofunc.reference.forms import check_form
from tests.references import build, counts, members

HEADER = "transcript_id\tgene_id\tisoform_id\tsymbol\n"
TABLE = HEADER + "t3\tg2\t\tNA\nt2\tg1\ti1\tsep-1\nt1\tg1\ti1\tsep-1\n007\tg1\t\t\n"
ISOFORMS = [["007", "g1", "sep-1", "007"], ["i1", "g1", "sep-1", "t1,t2"], ["t3", "g2", "g2", "t3"]]


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "\ufeffMy transcripts\r\n\r\n" + TABLE.replace("\t", ";").replace("\n", "\r\n\r\n"),
        TABLE.replace(HEADER, HEADER.upper()).replace("\t", ","),
        TABLE + "t1\tg1\ti1\tsep-1\n",
    ],
    ids=["clean", "spreadsheet", "commas", "repeated row"],
)
def test_a_bare_table(tmp_path, text):
    reference = build(tmp_path, transcripts=text)
    assert reference.isoforms.to_numpy().tolist() == ISOFORMS
    assert Bags.from_table(reference.isoforms).sizes.tolist() == [2, 1]
    assert reference.proteins.empty


def test_a_y_copy_is_not_a_second_isoform(tmp_path):
    rows = "ENST01.1_PAR_Y\tENSG01.1_PAR_Y\tCCDS1\tA\nENST01.1\tENSG01.1\tCCDS1\tA\n"
    assert members(build(tmp_path, transcripts=HEADER + rows)) == {"CCDS1": "ENST01.1"}


@pytest.mark.parametrize(
    ("saved", "meant"),
    [(["596.0", "7157.0"], ["596", "7157"]), (["5,0", "7,0"], ["5", "7"]), (["1.0", "1.1"], ["1.0", "1.1"])],
)
def test_gene_ids_that_were_saved_as_decimals(tmp_path, saved, meant):
    table = "transcript_id\tgene_id\na\t{}\nb\t{}\n".format(*saved)
    assert build(tmp_path, transcripts=table).isoforms["gene_id"].tolist() == meant


def test_other_names_of_a_gene(tmp_path):
    table = "transcript_id\tgene_id\tentrez_id\taliases\nt\tg\t5\tP1|P2\nt\tg\t6\t\n"
    aliases = build(tmp_path, transcripts=table).aliases
    assert dict(zip(aliases["alias"], aliases["kind"], strict=True)) == {
        "g": "gene_id",
        "5": "entrez",
        "6": "entrez",
        "P1": "xref",
        "P2": "xref",
    }


@pytest.mark.parametrize(
    "date", ["2-Sep", "01-MAR", "Sep-02", "2-Sep-21", "2021-09-02", "9/2/2021", "02. Sep"]
)
def test_a_symbol_turned_into_a_date_is_named(tmp_path, date):
    with pytest.raises(InputError, match=rf"dates: '{date}' \(line 6\)"):
        build(tmp_path, transcripts=f"{TABLE}t4\tg3\t\t{date}\n")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("t1\tg2\ti1\tA", "lines 4 and 6: the transcript_id 't1' has two values of gene_id"),
        ("t1\tg1\ti2\tA", "two values of isoform_id"),
        ("t9\tg2\ti1\tA", "the isoform_id 'i1' has two values of gene_id"),
        ("t9\tg1\tt3\tA", "'t3'"),
        ("t9\tNA\t\tA", "line 6: gene_id is empty"),
    ],
)
def test_contradictions_are_refused(tmp_path, row, cause):
    with pytest.raises(InputError, match=cause):
        build(tmp_path, transcripts=f"{TABLE}{row}\n")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ([], "not set"),
        (["refseq", "genbank"], "do not go together"),
        (["genbank", "fasta", "transcripts"], "do not go together"),
        (["genbank", "annotation"], "do not go together"),
        (["annotation", "transcripts"], "Reads need sequences"),
    ],
)
def test_keys_that_do_not_go_together(keys, cause):
    with pytest.raises(InputError, match=cause):
        check_form(dict.fromkeys(keys, "x"), needs_sequences=True)


def test_the_real_ccds_table(data, tmp_path):
    found = counts(build(tmp_path, transcripts=data / "human/transcripts_ccds.tsv.gz"))
    assert (found["isoforms"], found["genes"], found["genes with several isoforms"]) == (
        32_662,
        18_668,
        7_719,
    )
