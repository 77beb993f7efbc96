"""Coding sequences and their proteins, under the standard genetic code."""

import re

import numpy as np

STOPS = ("TAA", "TAG", "TGA")
SHORTEST_ORF = 30  # codons; a shorter one is more likely chance than a protein

_BASES = np.full(256, 4, np.uint8)
_BASES[list(b"TCAG")] = range(4)
_AMINO_ACIDS = np.full((5, 5, 5), ord("X"), np.uint8)
_AMINO_ACIDS[:4, :4, :4].flat[:] = list(b"FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG")


def translate(sequence: str) -> str:
    """Every whole codon, with `*` for a stop and `X` for one that holds an unknown base."""
    bases = _BASES.take(np.frombuffer(sequence.encode(), np.uint8, len(sequence) // 3 * 3))
    return _AMINO_ACIDS.take(25 * bases[0::3] + 5 * bases[1::3] + bases[2::3]).tobytes().decode()


def protein_of(cds: str) -> str:
    """Without the final stop. An inner stop, as in a selenoprotein, becomes `X`."""
    return translate(cds).removesuffix("*").replace("*", "X")


def in_frame(cds: str) -> str:
    """A CDS that may lack its start, from the base that leaves the fewest inner stops."""
    if cds.startswith("ATG") and "*" not in translate(cds)[:-1]:
        return cds
    frames = [cds[shift:] for shift in range(3)]
    return min(frames, key=lambda frame: (translate(frame)[:-1].count("*"), not ends_in_stop(frame)))


def find_cds(mrna: str) -> str:
    """The whole sequence if it is a bare CDS, or else its longest open reading frame from an ATG, if any."""
    first = translate(mrna)
    if first.startswith("M") and "*" not in first[:-1]:
        return mrna
    frames = first, translate(mrna[1:]), translate(mrna[2:])
    spans = [
        (shift + 3 * orf.start(), shift + 3 * orf.end())
        for shift, frame in enumerate(frames)
        for orf in re.finditer(rf"M[^*]{{{SHORTEST_ORF - 1},}}\*?", frame)
    ]
    start, end = max(spans, key=lambda span: (span[1] - span[0], -span[0]), default=(0, 0))
    return mrna[start:end]


def cds_at(mrna: str, start: int, end: int) -> str:
    """A slice, with the stop codon that GTF leaves out of a CDS."""
    cds = mrna[start:end]
    return mrna[start : end + 3] if not ends_in_stop(cds) and ends_in_stop(mrna[start : end + 3]) else cds


def is_open(cds: str) -> bool:
    """Whether it has no stop before its end, apart from the TGAs of selenoproteins."""
    inner = [cds[3 * stop.start() : 3 * stop.end()] for stop in re.finditer(r"\*", translate(cds)[:-1])]
    return set(inner) <= {"TGA"}


def ends_in_stop(cds: str) -> bool:
    return len(cds) % 3 == 0 and cds.endswith(STOPS)
