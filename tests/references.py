"""Small made-up references, in each format."""

import io
import random
import textwrap

from pyhmmer.easel import Alphabet, TextSequence
from pyhmmer.plan7 import Background, Builder

from isofunc.config import defaults
from isofunc.reference.build import build_reference

CODONS = dict(
    zip(
        "ACDEFGHIKLMNPQRSTVWY",
        "GCT TGT GAC GAG TTT GGT CAC ATC AAG CTG ATG AAC CCT CAG CGT TCT ACT GTG TGG TAC".split(),  # noqa: SIM905
        strict=True,
    )
)


def protein(seed, length=60):
    return "M" + "".join(random.Random(seed).choices(list(CODONS), k=length - 1))


def cds_of(amino_acids):
    return "".join(CODONS[letter] for letter in amino_acids) + "TAA"


def genbank_record(name, gene, amino_acids="", utr="CCTAACC", cds=None, location=None):
    """A record of the gene with that number. With no protein it is non-coding."""
    cds = cds or cds_of(amino_acids)
    mrna = (utr + cds + "CCCTTT").lower()
    tags = [f'/gene="GENE{gene}"', f'/gene_synonym="OLD{gene}; AKA{gene}"', f'/db_xref="GeneID:{gene}"']
    features = {f"gene            1..{len(mrna)}": [*tags, f'/db_xref="MGI:MGI:{gene}00"']}
    if amino_acids:
        location = location or f"{len(utr) + 1}..{len(utr) + len(cds)}"
        features[f"CDS             {location}"] = [*tags, *textwrap.wrap(f'/translation="{amino_acids}"', 58)]
    lines = [
        f"LOCUS       {name.split('.')[0]:<16} {len(mrna):>11} bp    mRNA    linear   PRI 01-JAN-2020",
        "DEFINITION  A made-up transcript.",
        f"VERSION     {name}",
        "FEATURES             Location/Qualifiers",
    ]
    for feature, qualifiers in features.items():
        lines += [f"     {feature}", *(" " * 21 + qualifier for qualifier in qualifiers)]
    lines.append("ORIGIN      ")
    for start in range(0, len(mrna), 60):
        lines.append(f"{start + 1:>9} " + " ".join(textwrap.wrap(mrna[start : start + 60], 10)))
    return "\n".join([*lines, "//\n"])


def fasta(sequences):
    return "".join(f">{header}\n{textwrap.fill(sequence, 60)}\n" for header, sequence in sequences.items())


def profile(name, sequence, gathering=None):
    amino = Alphabet.amino()
    hmm, _, _ = Builder(amino).build(
        TextSequence(name=name, sequence=sequence).digitize(amino), Background(amino)
    )
    if gathering:
        hmm.accession, hmm.cutoffs.gathering = f"PF_{name}.3", (gathering, gathering)
    stream = io.BytesIO()
    hmm.write(stream)
    return stream.getvalue()


def build(folder, **given):
    """The reference from files with these contents. Any other value is a setting."""
    settings = {}
    for key, value in given.items():
        if isinstance(value, str):
            path = folder / f"{key}.txt"
            path.write_text(value, encoding="utf-8", newline="")
            value = [str(path)] if key in ("genbank", "fasta") else str(path)
        settings[key] = value
    return build_reference(defaults("reference") | settings)


def members(reference):
    return dict(zip(reference.isoforms["isoform_id"], reference.isoforms["transcripts"], strict=True))


def proteins(reference):
    return dict(reference.proteins.to_numpy().tolist())


def counts(reference):
    return dict(reference.summary.to_numpy().tolist())
