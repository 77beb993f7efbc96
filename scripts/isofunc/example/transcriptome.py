"""Invented genes, whose isoforms differ in one exon, with functions planted in particular isoforms."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from isofunc.example.settings import OPPOSED_GENES
from isofunc.example.terms import PROGRAMMES

# The standard genetic code, with the bases in the order TCAG.
AMINO_ACID_OF = dict(
    zip(
        map("".join, product("TCAG", repeat=3)),
        "FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG",
        strict=True,
    )
)
AMINO_ACIDS = sorted(set(AMINO_ACID_OF.values()) - {"*"})
CODONS = {acid: [codon for codon in AMINO_ACID_OF if AMINO_ACID_OF[codon] == acid] for acid in AMINO_ACIDS}
DOMAIN_LENGTH = 40
NEUTRAL_DOMAINS = 40


@dataclass(frozen=True)
class Isoform:
    gene_id: str
    symbol: str
    family: int
    programme: int | None
    protein: str
    cds: str
    domains: list[tuple[str, int, int]]  # name, first and last residue
    utrs: dict[str, tuple[str, str]]  # by transcript id

    @property
    def id(self) -> str:
        return min(self.utrs)


@dataclass(frozen=True)
class Exon:
    peptide: str
    dna: str
    domain: int | None = None


class Sequences:
    """Random sequences. Domains 0 to len(PROGRAMMES) - 1 go with a programme; the others are neutral."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.consensus = rng.choice(AMINO_ACIDS, (len(PROGRAMMES) + NEUTRAL_DOMAINS, DOMAIN_LENGTH))

    def dna(self, lengths: tuple[int, int]) -> str:
        return "".join(self.rng.choice(list("ACGT"), self.rng.integers(*lengths)))

    def neutral_domain(self) -> int:
        return len(PROGRAMMES) + int(self.rng.integers(NEUTRAL_DOMAINS))

    def exon(self, residues: int, domain: int | None = None) -> Exon:
        """A domain starts its exon. Mutations and random codons keep its reads off its other copies."""
        peptide = self.rng.choice(AMINO_ACIDS, residues)
        if domain is not None:
            kept = np.flatnonzero(self.rng.random(DOMAIN_LENGTH) < 0.7)
            peptide[kept] = self.consensus[domain, kept]
        picks = self.rng.integers(12, size=residues)
        codons = (CODONS[acid][pick % len(CODONS[acid])] for acid, pick in zip(peptide, picks, strict=True))
        return Exon("".join(peptide), "".join(codons), domain)


def plant(rng: np.random.Generator, gene: int, usual: int) -> list[int | None]:
    """The programme of each isoform of a gene, in random order."""
    programmes: list[int | None] = [None] * rng.choice([1, 2, 3], p=[0.55, 0.35, 0.1])
    if gene < len(OPPOSED_GENES):
        programmes = [0, 1]
    elif rng.random() < 0.93:
        programmes[0] = usual
        if len(programmes) > 1 and rng.random() < 0.2:
            programmes[1] = (usual + int(rng.integers(1, len(PROGRAMMES)))) % len(PROGRAMMES)
    return [programmes[index] for index in rng.permutation(len(programmes))]


def middle_exon(make: Sequences, programme: int | None, may_skip: bool) -> list[Exon]:
    """Most carriers of a function have its domain, and a few other isoforms have one without the function."""
    draw = make.rng.random()
    domain: int | None
    if programme is not None and draw < 0.6:
        domain = programme
    elif may_skip and draw > 0.85:
        return []
    elif draw < 0.05:
        domain = int(make.rng.integers(len(PROGRAMMES)))
    else:
        domain = make.neutral_domain() if make.rng.random() < 0.6 else None
    return [make.exon(int(make.rng.integers(110, 190)), domain)]


def domains_of(exons: list[Exon]) -> list[tuple[str, int, int]]:
    starts = np.cumsum([1] + [len(exon.peptide) for exon in exons]).tolist()
    return [
        (f"TOYDOM{exon.domain + 1:02}", start, start + DOMAIN_LENGTH - 1)
        for exon, start in zip(exons, starts, strict=False)
        if exon.domain is not None
    ]


def transcriptome(rng: np.random.Generator, genes: int, utr3: tuple[int, int] = (40, 160)) -> list[Isoform]:
    """Isoforms in gene order. `utr3` is the range of the 3' UTRs' lengths."""
    make = Sequences(rng)
    isoforms: list[Isoform] = []
    family = -1
    for gene in range(genes):
        # A paralog has the function and the first domain of the gene before it.
        if gene <= len(OPPOSED_GENES) or rng.random() < 0.75:
            family, family_domain = family + 1, make.neutral_domain()
        first, last = (
            make.exon(int(rng.integers(40, 60)), family_domain),
            make.exon(int(rng.integers(20, 50))),
        )
        leader, trailer = make.dna((20, 80)), make.dna(utr3)
        for index, programme in enumerate(plant(rng, gene, family % len(PROGRAMMES))):
            exons = [Exon("M", "ATG"), first, *middle_exon(make, programme, may_skip=index == 1), last]
            stem = f"NM_DEMO{gene + 1:03}{index + 1}"
            utrs = {f"{stem}1.1": (leader, trailer)}
            if rng.random() < 0.12:
                utrs[f"{stem}2.1"] = (make.dna((20, 80)), trailer + make.dna(utr3))
            isoforms.append(
                Isoform(
                    gene_id=str(990_000_001 + gene),
                    symbol=f"DEMO{gene + 1:03}",
                    family=family,
                    programme=programme,
                    protein="".join(exon.peptide for exon in exons),
                    cds="".join(exon.dna for exon in exons) + "TAA",
                    domains=domains_of(exons),
                    utrs=utrs,
                )
            )
    return isoforms


def mrnas(isoforms: list[Isoform]) -> dict[str, str]:
    return {
        transcript: leader + isoform.cds + trailer
        for isoform in isoforms
        for transcript, (leader, trailer) in isoform.utrs.items()
    }
