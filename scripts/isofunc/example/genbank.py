"""The invented transcripts as RefSeq-style GenBank records."""

from textwrap import wrap

from isofunc.example.transcriptome import Isoform


def feature(kind: str, start: int, end: int, **qualifiers: str) -> list[str]:
    lines = [f"     {kind:<16}{start}..{end}"]
    for name, value in qualifiers.items():
        lines += [" " * 21 + part for part in wrap(f'/{name}="{value}"', 58)]
    return lines


def record(transcript: str, isoform: Isoform) -> str:
    leader, trailer = isoform.utrs[transcript]
    sequence = (leader + isoform.cds + trailer).lower()
    accession = transcript.partition(".")[0]
    gene = {"gene": isoform.symbol, "db_xref": f"GeneID:{isoform.gene_id}"}
    coding = {"protein_id": transcript.replace("NM_", "NP_"), "translation": isoform.protein}
    lines = [
        f"LOCUS       {accession:<17}{len(sequence):>11} bp    mRNA    linear   SYN 01-JAN-2000",
        f"DEFINITION  Simulated gene {isoform.symbol}, mRNA.",
        f"ACCESSION   {accession}",
        f"VERSION     {transcript}",
        "KEYWORDS    .",
        "SOURCE      synthetic construct",
        "  ORGANISM  synthetic construct",
        "            other sequences; artificial sequences.",
        "COMMENT     Simulated by isofunc. No such sequence exists.",
        "FEATURES             Location/Qualifiers",
        *feature("source", 1, len(sequence), organism="synthetic construct", db_xref="taxon:32630"),
        *feature("gene", 1, len(sequence), **gene),
        *feature("CDS", len(leader) + 1, len(leader) + len(isoform.cds), **gene, **coding),
        "ORIGIN      ",
    ]
    for start in range(0, len(sequence), 60):
        groups = (sequence[at : at + 10] for at in range(start, min(start + 60, len(sequence)), 10))
        lines.append(f"{start + 1:>9} {' '.join(groups)}")
    return "\n".join([*lines, "//", ""])


def genbank(isoforms: list[Isoform]) -> str:
    return "".join(record(transcript, isoform) for isoform in isoforms for transcript in isoform.utrs)
