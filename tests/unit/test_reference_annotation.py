import pytest

from isofunc.errors import InputError
from tests.references import build, cds_of, fasta, members, protein, proteins

A = protein(1)
# t1 and t2 differ in their first exon only. The CDS is not their longest reading frame.
TAIL = cds_of(protein(2, 99))
MRNAS = {"t1": "C" * 10 + cds_of(A) + TAIL, "t2": "C" * 20 + cds_of(A) + TAIL, "t3": "C" * 50}
EXONS = {"t1": [(91, 130), (201, 653)], "t2": [(11, 20), (91, 130), (201, 653)], "t3": [(1, 50)]}
CDS = [(101, 130), (201, 353)]

# The attributes of a gene, a transcript, and its exons and CDS; and the gene's id.
DIALECTS = {
    "ensembl gtf": (
        'gene_id "g"; gene_name "ABC";',
        'gene_id "g"; transcript_id "{t}"; gene_name "ABC"; transcript_biotype "protein_coding";',
        'gene_id "g"; transcript_id "{t}"; exon_number 1;',
        "g",
    ),
    "long-read gtf": (None, None, 'transcript_id "{t}"; gene_id "g"; gene_name "ABC";', "g"),
    "refseq gtf": (
        'gene_id "ABC"; transcript_id ""; db_xref "HGNC:HGNC:9"; db_xref "GeneID:5"; gene "ABC";',
        'gene_id "ABC"; transcript_id "{t}"; product "x; y"; transcript_biotype "mRNA";',
        'gene_id "ABC"; transcript_id "{t}";',
        "5",
    ),
    "ensembl gff3": (
        "ID=gene:g;Name=ABC;biotype=protein_coding;gene_id=g",
        "ID=transcript:{t};Parent=gene:g;Name=ABC-201;biotype=protein_coding;transcript_id={t}",
        "Parent=transcript:{t};Name=e1",
        "g",
    ),
    "refseq gff3": (
        "ID=gene-ABC;Dbxref=GeneID:5,HGNC:HGNC:9;Name=ABC;gbkey=Gene;gene=ABC;gene_biotype=protein_coding",
        "ID=rna-{t};Parent=gene-ABC;Name={t};transcript_id={t}",
        "ID=x;Parent=rna-{t};Note=a%3B b",
        "5",
    ),
    "tair gff3": ("ID=g;Name=ABC", "ID={t};Parent=g;Name={t};Index=1", "Parent={t},{t}-Protein;", "g"),
}


def annotation(dialect, strand="+"):
    gene, transcript, part, _ = DIALECTS[dialect]
    # GTF leaves the stop codon out of the CDS.
    cds = [CDS[0], (201, 350)] if "gtf" in dialect else CDS
    rows = [("gene", 1, 653, gene)]
    for name, exons in EXONS.items():
        rows.append(("mRNA", exons[0][0], exons[-1][1], transcript and transcript.format(t=name)))
        rows += [("exon", *span, part.format(t=name)) for span in exons]
        rows += [("CDS", *span, part.format(t=name)) for span in cds if name != "t3"]
    lines = []
    for kind, start, end, tags in rows:
        start, end = (start, end) if strand == "+" else (1000 - end, 1000 - start)
        lines += [f"1\tx\t{kind}\t{start}\t{end}\t.\t{strand}\t0\t{tags}\n"] if tags else []
    return "".join(lines)


@pytest.mark.parametrize("strand", "+-")
@pytest.mark.parametrize("dialect", DIALECTS)
def test_each_dialect_with_and_without_sequences(tmp_path, dialect, strand):
    text = annotation(dialect, strand)
    reference = build(tmp_path, annotation=text, fasta=fasta(MRNAS))
    assert reference.isoforms.to_numpy().tolist() == [["t1", DIALECTS[dialect][-1], "ABC", "t1,t2"]]
    assert reference.sequences["cds"].tolist() == [cds_of(A), cds_of(A), ""]
    assert build(tmp_path, annotation=text).isoforms.equals(reference.isoforms)


@pytest.mark.parametrize("dialect", ["ensembl gtf", "tair gff3"])
@pytest.mark.parametrize(
    "sequence",
    [cds_of(A), MRNAS["t1"] + "A" * 20, "G" + "C" * 10 + cds_of(A)],
    ids=["CDS", "poly-A", "insertion"],
)
def test_a_sequence_that_is_not_the_spliced_genome(tmp_path, dialect, sequence):
    assert proteins(build(tmp_path, annotation=annotation(dialect), fasta=fasta({"t1": sequence}))) == {
        "t1": A
    }


def test_a_phase_skips_the_bases_before_the_first_codon(tmp_path):
    rows = (f'1\tx\t{kind}\t1\t182\t.\t+\t2\tgene_id "g"; transcript_id "t";\n' for kind in ("exon", "CDS"))
    reference = build(tmp_path, annotation="".join(rows), fasta=fasta({"t": cds_of(A)[1:]}))
    assert proteins(reference) == {"t": A[1:]}


@pytest.mark.parametrize("dialect", ["ensembl gtf", "ensembl gff3"])
def test_order_windows_and_a_copy_on_y_change_nothing(tmp_path, dialect):
    text = annotation(dialect)
    on_y = text.replace("1\tx\t", "Y\tx\t").replace('t1"', 't1_PAR_Y"').replace(":t1;", ":t1_PAR_Y;")
    lines = ["\ufefftrack name=mine", *reversed((text + on_y).splitlines()), "", "##FASTA", ">1", "ACGT"]
    assert members(build(tmp_path, annotation="\r\n".join(lines))) == {"t1": "t1,t2"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\tCDS\t", "\texon\t", "no transcript has CDS features"),
        ("\t", " ", "not GTF or GFF3"),
        ("\t201\t653\t", "\t201\t", "line 2: it has 8 of the 9 columns"),
        ("\t91\t", "\tx\t", "line 1: 'x' to '130' is no span"),
        ('gene_id "g"; gene_name "ABC";', "", "no gene is given for 't1', 't2'"),
        ('"t', '"other', "'other1'.*'t1'"),
    ],
)
def test_refusals(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        build(tmp_path, annotation=annotation("long-read gtf").replace(old, new), fasta=fasta(MRNAS))


def test_real_refseq_annotations(data, tmp_path):
    folder = data / "formats/ncbi"
    old = folder / "mini_refseq.GRCh37.p13.gff3"
    reference = build(tmp_path, annotation=old, fasta=[folder / "mini_refseq.rna.fa"])
    assert len(proteins(reference)["NM_000539.3"]) == 348  # rhodopsin
    assert reference.proteins["sequence"].str.fullmatch("M[^X]+").all()
    assert members(reference) == members(build(tmp_path, annotation=old))
    modern = build(tmp_path, annotation=folder / "GRCh38.p14_RS_2023_03.excerpt.gff").isoforms
    assert modern.iloc[:, :3].to_numpy().tolist() == [
        ["NM_007294.4", "672", "BRCA1"],
        ["NM_015120.4", "7840", "ALMS1"],
    ]
