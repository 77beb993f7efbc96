import pytest
from hypothesis import given
from hypothesis import strategies as st

from isofunc.errors import InputError
from isofunc.reference.coding import SHORTEST_ORF, STOPS, find_cds
from isofunc.reference.targets import targets
from tests.references import CODONS, build, cds_of, counts, fasta, members, protein, proteins

A, B = protein(1), protein(2)
TABLE = "transcript_id\tgene_id\nAT1G1.1\tAT1G1\nAT1G1.2\tAT1G1\nAT1G1.3\tAT1G1\n"
BARE = fasta({"AT1G1.1": cds_of(A), "AT1G1.2": cds_of(B), "AT1G1.3": cds_of(A)})
MERGED = {"AT1G1.1": "AT1G1.1,AT1G1.3", "AT1G1.2": "AT1G1.2"}


def ensembl(name, biotype="protein_coding", region="1", kind="cdna"):
    return (
        f"{name} {kind} chromosome:GRCh38:{region}:1:900:1 gene:ENSG0{region[-1]}.5 "
        f"transcript_biotype:{biotype} gene_symbol:ABC description:like gene:other [Source:x;Acc:HGNC:5]"
    )


def test_bare_coding_sequences_with_a_table(tmp_path):
    reference = build(tmp_path, fasta=BARE, transcripts=TABLE)
    assert members(reference) == MERGED
    assert proteins(reference) == {"AT1G1.1": A, "AT1G1.2": B}


def test_whole_mrnas_merge_by_their_longest_reading_frame(tmp_path):
    mrnas = {
        "AT1G1.1": "CCATGTAAC" + cds_of(A),
        "AT1G1.2": "C" * 300,
        "AT1G1.3": f"C{cds_of(A)}CC",
        "x": "ACGT",
    }
    reference = build(tmp_path, fasta=fasta(mrnas), transcripts=TABLE)
    assert members(reference) == MERGED
    assert counts(reference)["transcripts kept whose CDS is taken to be the longest ORF"] == 2
    assert targets(reference.sequences, "mrna") == mrnas
    assert targets(reference.sequences, "cds") == {"AT1G1.1": cds_of(A), "AT1G1.2": "C" * 300}


def test_a_users_isoform_id_wins(tmp_path):
    table = "transcript_id\tgene_id\tisoform_id\nAT1G1.1\tg\tp\nAT1G1.2\tg\tp\nAT1G1.3\tg\tq\n"
    assert members(build(tmp_path, fasta=BARE, transcripts=table)) == {"p": "AT1G1.1,AT1G1.2", "q": "AT1G1.3"}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffA title\r\n\r\n" + BARE.replace("\n", " \r\n\r\n"),
        "".join(line if ">" in line else line.lower().replace("t", "u") for line in BARE.splitlines(True)),
        BARE + "--\n" + BARE,
    ],
    ids=["windows", "lower-case RNA", "repeated"],
)
def test_files_as_users_save_them(tmp_path, text):
    assert proteins(build(tmp_path, fasta=text, transcripts=TABLE)) == {"AT1G1.1": A, "AT1G1.2": B}


def test_gencode_needs_no_table_and_its_y_copies_count_once(tmp_path):
    # The annotated CDS is the shorter of two reading frames.
    mrna = "CC" + cds_of(A) + cds_of(protein(3, 90))
    sequences = {
        "ENST01.1_PAR_Y|ENSG01.1_PAR_Y|-|-|ABC-201|ABC|458|UTR5:1-2|CDS:3-185|": mrna,
        "ENST01.1|ENSG01.1|-|-|ABC-201|ABC|458|UTR5:1-2|CDS:3-185|": mrna,
        "ENST02.1|ENSG01.1|-|-|ABC-202|ABC|182|CDS:1-182|": cds_of(B)[1:],
        "ENST03.1|ENSG01.1|-|-|ABC-203|ABC|458|retained_intron|": mrna,
    }
    reference = build(tmp_path, fasta=fasta(sequences))
    assert reference.isoforms.to_numpy().tolist() == [
        ["ENST01.1", "ENSG01.1", "ABC", "ENST01.1"],
        ["ENST02.1", "ENSG01.1", "ABC", "ENST02.1"],
    ]
    assert proteins(reference) == {"ENST01.1": A, "ENST02.1": B[1:]}
    assert list(targets(reference.sequences, "mrna")) == ["ENST01.1", "ENST02.1", "ENST03.1"]


def test_ensembl_needs_no_table(tmp_path):
    text = fasta(
        {
            ensembl("ENST01.1"): "CC" + cds_of(A),
            ensembl("ENST02.1", kind="cds"): "NN" + cds_of(B)[2:],
            ensembl("ENST03.1", "nonsense_mediated_decay"): cds_of(B),
            ensembl("ENST04.1", "lncRNA"): cds_of(B),
            ensembl("ENST05.1", region="CHR_HSCHR6_MHC_COX_CTG2"): "CC" + cds_of(A),
        }
    )
    reference = build(tmp_path, fasta=text)
    assert proteins(reference) == {"ENST01.1": A, "ENST02.1": "X" + B[1:]}
    assert set(reference.aliases["alias"]) == {"ENSG01.5", "ENSG01", "ABC", "HGNC:5"}
    assert "ENST05.1" not in targets(reference.sequences, "mrna")
    assert list(members(build(tmp_path, fasta=text, exclude_biotypes=[])))[-1] == "ENST03.1"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("NM_1.2 Mus musculus a (b) protein (Abc1), transcript variant 2, mRNA", ["NM_1.2", "Abc1", "Abc1"]),
        ("gi|7|ref|NM_1.2| Drosophila lethal (l(2)ab), mRNA", ["NM_1.2", "l(2)ab", "l(2)ab"]),
        ("NM_1.2 ABC [organism=Homo sapiens] [GeneID=5] [transcript=1]", ["NM_1.2", "5", "ABC"]),
        ("NM_1.2:10-192 ABC [organism=Homo sapiens] [GeneID=5]", ["NM_1.2", "5", "ABC"]),
        (
            "lcl|NC_1.1_cds_NP_2.1_1 [gene=ABC] [db_xref=GeneID:5] [gbkey=CDS]",
            ["NC_1.1_cds_NP_2.1_1", "5", "ABC"],
        ),
        ("t1 gene=g1 CDS=1-183", ["t1", "g1", "g1"]),
    ],
)
def test_other_headers_that_name_a_gene(tmp_path, header, row):
    reference = build(tmp_path, fasta=fasta({header: cds_of(A)}))
    assert reference.isoforms.iloc[0, :3].tolist() == row
    assert proteins(reference) == {row[0]: A}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (fasta({"AT1G1.1": A}), "features.proteins"),
        (">AT1G1.1\n" + "ACGT" * 300_000, "chromosome"),
        (BARE + ">AT1G1.1\nACGT\n", "'AT1G1.1' is there twice"),
        (BARE + ">last\n", "line 16: this entry has no sequence"),
        (">a\nACGT>b\nACGT\n", "holds '>'"),
        (">other\nACGT\n", "'AT1G1.1'.*'other'"),
        (">t CDS=1-90\nACGT\n", "cut short"),
        (TABLE, "not FASTA"),
    ],
    ids=range(8),
)
def test_refusals(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        build(tmp_path, fasta=text, transcripts=TABLE)


@given(st.lists(st.sampled_from([*CODONS.values(), "ATG", "TAG", "C", cds_of(A)[:-3]]), max_size=30))
def test_the_reading_frame_is_the_one_a_plain_search_finds(pieces):
    mrna = "C" + "".join(pieces)
    best = ""
    for start in range(len(mrna)):
        end = start
        while mrna.startswith("ATG", start) and end + 3 <= len(mrna) and mrna[end : end + 3] not in STOPS:
            end += 3
        orf = mrna[start : end + 3 * (mrna[end : end + 3] in STOPS)]
        if end - start >= 3 * SHORTEST_ORF and len(orf) > len(best):
            best = orf
    assert find_cds(mrna) == best


def test_real_gencode(data, tmp_path):
    reference = build(tmp_path, fasta=sorted((data / "formats/gencode").iterdir()))
    assert counts(reference)["transcripts kept"] == 55
    assert members(reference)["ENST00000215832.6"] == "ENST00000215832.6,ENST00000398822.3"
    assert len(proteins(reference)["ENST00000215832.6"]) == 360
    assert not reference.proteins["sequence"].str.contains("X").any()


def test_real_ensembl(data, tmp_path):
    reference = build(tmp_path, fasta=list((data / "formats/ensembl").iterdir()))
    assert (counts(reference)["transcripts read"], counts(reference)["transcripts kept"]) == (1110, 521)
    isoform = reference.transcripts.set_index("transcript_id").loc["ENST00000377258.5", "isoform_id"]
    assert "ENST00000400904.7" in members(reference)[isoform]
    assert len(proteins(reference)[isoform]) == 81  # CTNNBIP1


def test_real_ncbi_headers(data, tmp_path):
    folder = data / "formats/ncbi"
    isoforms = build(tmp_path, fasta=[folder / "datasets.rna.fna"]).isoforms
    assert isoforms["symbol"].tolist() == ["16PFK1", "26PFK2", "26PFK1"]
    for name in "mini_refseq.rna.fa", "chikv.cds_from_genomic.fna":
        with pytest.raises(InputError, match="no gene is named.*reference.transcripts"):
            build(tmp_path, fasta=[folder / name])


def test_real_bare_coding_sequences(data, tmp_path):
    folder = data / "arabidopsis_reads"
    reference = build(tmp_path, fasta=[folder / "cds.fa"], transcripts=folder / "transcripts.tsv")
    assert len(reference.sequences) == 142
    assert reference.sequences["cds"].equals(reference.sequences["mrna"])
    assert len(reference.isoforms) == reference.sequences["cds"].nunique()
