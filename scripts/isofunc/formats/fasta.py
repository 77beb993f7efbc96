"""FASTA files."""

import re
from collections.abc import Iterator
from pathlib import Path

from isofunc.errors import InputError
from isofunc.formats.text import open_text

SKIPPED = (";", "#", "--\n")  # comments, and what grep puts between the entries that it picks


def read_fasta(path: str | Path) -> Iterator[tuple[str, str]]:
    """Each header, without its `>`, and its sequence in upper case. A title above them is skipped."""
    header, start = None, 0
    lines: list[str] = []
    with open_text(path) as stream:
        for number, line in enumerate(stream, 1):
            if ">" in line and (line := line.lstrip("\ufeff \t")).startswith(">"):
                if header is not None:
                    yield _entry(header, lines, f"{path}, line {start}")
                header, start, lines = line[1:].strip(), number, []
            elif header is not None and not line.startswith(SKIPPED):
                lines.append(line)
    if header is None:
        raise InputError(
            f"{path}: this is not FASTA, as no line starts with '>'. Check the path in the config."
        )
    yield _entry(header, lines, f"{path}, line {start}")


def _entry(header: str, lines: list[str], place: str) -> tuple[str, str]:
    sequence = "".join("".join(lines).split()).upper()
    if not header or not sequence:
        raise InputError(
            f"{place}: this entry has no {'sequence' if header else 'name'}. Mend it or remove it."
        )
    if not sequence.isalpha() and (odd := re.search(r"[^A-Z*.]", sequence)):
        raise InputError(
            f"{place}: the sequence of {header.split()[0][:60]!r} holds {odd[0]!r}. "
            "Give plain unaligned sequences, each header on a line of its own."
        )
    return header, sequence


def is_nucleotide(sequence: str) -> bool:
    """Whether it reads as DNA or RNA, with room for ambiguity codes, and not as a protein."""
    return len(sequence.encode().translate(None, b"ACGTUN")) <= 0.25 * len(sequence)
