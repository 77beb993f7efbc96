import gzip

import pytest

from isofunc.errors import InputError
from isofunc.formats import genbank
from isofunc.reference.coding import protein_of
from isofunc.reference.genbank import read_genbank
from isofunc.reference.targets import targets
from tests.references import build, cds_of, counts, genbank_record, members, protein, proteins

A, B = protein(1), protein(2)
SYNONYMOUS = cds_of(A)[:-3] + "TGA"
RECORDS = [
    genbank_record("NM_2.1", 1, A),
    genbank_record("NM_1.1", 1, A, utr="CCC"),
    genbank_record("NM_3.1", 1, A, cds=SYNONYMOUS),
    genbank_record("NM_4.1", 1, B),
    genbank_record("NM_5.1", 2, A),
    genbank_record("NR_6.1", 2),
    genbank_record("XM_7.1", 3, B),
]
RELEASE = "".join(RECORDS)
MEMBERS = {"NM_1.1": "NM_1.1,NM_2.1,NM_3.1", "NM_4.1": "NM_4.1", "NM_5.1": "NM_5.1"}


def test_one_protein_merges_within_a_gene_and_is_reported_across_genes(tmp_path):
    reference = build(tmp_path, genbank=RELEASE)
    assert members(reference) == MEMBERS
    assert proteins(reference) == {"NM_1.1": A, "NM_4.1": B, "NM_5.1": A}
    assert reference.shared_proteins.to_numpy().tolist() == [
        ["NM_1.1", "NM_1.1", "1", "GENE1", True],
        ["NM_1.1", "NM_5.1", "2", "GENE2", True],
    ]
    assert reference.transcripts["isoform_id"].tolist()[-2:] == ["", ""]
    assert counts(reference)["left out: non-coding"] == 1


def test_targets_keep_a_cds_that_another_gene_has_too(tmp_path):
    sequences = build(tmp_path, genbank=RELEASE).sequences
    expected = {"NM_1.1": cds_of(A), "NM_3.1": SYNONYMOUS, "NM_4.1": cds_of(B), "NM_5.1": cds_of(A)}
    assert targets(sequences, "cds") == expected
    whole = targets(sequences, "mrna")
    assert list(whole) == ["NM_1.1", "NM_2.1", "NM_3.1", "NM_4.1", "NM_5.1", "NR_6.1"]
    assert whole["NM_1.1"] == "CCC" + cds_of(A) + "CCCTTT"


def test_predicted_models_are_a_setting(tmp_path):
    assert members(build(tmp_path, genbank=RELEASE, curated_only=False)) == MEMBERS | {"XM_7.1": "XM_7.1"}
    with pytest.raises(InputError, match="curated_only to false"):
        build(tmp_path, genbank=RECORDS[-1])


def test_a_gene_is_known_by_all_its_names(tmp_path):
    aliases = build(tmp_path, genbank=RECORDS[0]).aliases
    assert set(zip(aliases["kind"], aliases["alias"], strict=True)) == {
        ("gene_id", "1"),
        ("entrez", "1"),
        ("symbol", "GENE1"),
        ("synonym", "OLD1"),
        ("synonym", "AKA1"),
        ("xref", "MGI:100"),
    }


def test_a_table_may_choose_and_name_the_isoforms(tmp_path):
    table = "transcript_id\tgene_id\tisoform_id\nNM_1\tg\tlong\nNM_4\tg\tlong\nNM_2\tg\tshort\n"
    assert members(build(tmp_path, genbank=RELEASE, transcripts=table)) == {
        "long": "NM_1,NM_4",
        "short": "NM_2",
    }


def test_a_frameshift_is_joined(tmp_path):
    cds = cds_of(A)
    record = genbank_record(
        "NM_1.1", 1, A, utr="", cds=f"{cds[:30]}T{cds[30:]}", location="join(1..30,32..184)"
    )
    assert build(tmp_path, genbank=record).sequences["cds"].tolist() == [cds]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + RELEASE.replace("\n", "\r\n"),
        "My records\n\n" + RELEASE.replace("\n", " \n\n"),
        RELEASE.rstrip(),
        "".join(reversed(RECORDS)) + RECORDS[0],
    ],
    ids=["windows", "title and blank lines", "no last newline", "reordered and repeated"],
)
def test_files_as_users_save_them(tmp_path, monkeypatch, text):
    monkeypatch.setattr(genbank, "CHUNK", 101)
    assert members(build(tmp_path, genbank=text)) == MEMBERS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (RELEASE[:-40], "cut short in record 7"),
        (RECORDS[0][:-80] + "\n//\n", "NM_2.1"),
        (RECORDS[0][:-4] + "\n" + RECORDS[1], "record 1 is not whole"),
        (RECORDS[0].replace("8..190", "8..900"), "outside its sequence"),
        (RECORDS[0].replace("NM_2", "NG_2"), "genomic DNA"),
        (RECORDS[0] + genbank_record("NM_2.1", 1, B), "'NM_2.1' is there twice"),
        (">NM_1\nACGT\n", "reference.fasta"),
        ("", "no GenBank record"),
    ],
    ids=range(8),
)
def test_damage_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        build(tmp_path, genbank=text)


def test_parts_read_side_by_side_give_the_same_records(tmp_path):
    parts = [tmp_path / "1.gbff.gz", tmp_path / "2.gbff.gz"]
    for path, records in zip(parts, (RECORDS[:3], RECORDS[3:]), strict=True):
        path.write_bytes(gzip.compress("".join(records).encode()))
    assert read_genbank(parts, True, threads=2) == read_genbank(parts, True)


def test_real_records(data, tmp_path):
    paths = sorted((data / "formats/refseq").glob("*.gbff"))
    reference = build(tmp_path, genbank=paths)
    assert len(reference.transcripts) == 19
    assert members(reference)["NM_004006.1"] == "NM_004006.1,NM_004006.2"
    genes = dict(zip(reference.isoforms["symbol"], reference.isoforms["gene_id"], strict=True))
    assert (len(genes), genes["TP53"], genes["DNCLI2"]) == (16, "7157", "1783")
    # NCBI's own translation checks both the extraction and the genetic code. WT1 starts at a CUG.
    coding = [record for record in read_genbank(paths, True) if not record.excluded]
    assert [protein_of(record.cds)[1:] for record in coding] == [record.protein[1:] for record in coding]
