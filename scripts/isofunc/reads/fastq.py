"""FASTQ files, checked and merged into libraries that the aligners cannot misread."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from xopen import xopen

from isofunc.errors import InputError
from isofunc.formats.text import open_text

MAX_READ_LENGTH = 2000
MATE_SUFFIX = re.compile(r"[/._:-](?:[Rr]?[1-4]|[FRfr])$")

Read = tuple[str, str, str]  # header, bases, qualities


@dataclass(frozen=True)
class Library:
    """All of a sample's reads of one layout, as one file a mate in `folder`."""

    folder: Path
    files: list[str]
    fragments: int
    longest_read: int
    notes: list[str]

    @property
    def paired(self) -> bool:
        return len(self.files) == 2


def read_fastq(path: str | Path) -> Iterator[Read]:
    with open_text(path) as stream:
        number = 0
        for header in stream:
            number += 1
            if header.isspace():
                continue
            bases, plus, qualities = next(stream, "").strip(), next(stream, ""), next(stream, "").strip()
            if header[0] != "@" or plus[:1] != "+" or len(bases) != len(qualities):
                raise InputError(
                    f"{path}, line {number}: this is not a whole FASTQ record (@name, bases, +, qualities). "
                    "The file is cut short, damaged or in another format. Fetch it again as FASTQ."
                )
            if len(bases) > MAX_READ_LENGTH:
                raise InputError(
                    f"{path}, line {number}: the read has {len(bases):,} bases, and the limit is "
                    f"{MAX_READ_LENGTH:,}. Quantify long reads with another tool, and give its matrix."
                )
            number += 3
            yield header, bases, qualities


def are_mates(first: str, second: str) -> bool:
    """Whether two headers name one fragment, as x/1 and x/2 do."""
    first, second = first.split(None, 1)[0], second.split(None, 1)[0]
    return first == second or MATE_SUFFIX.sub("", first) == MATE_SUFFIX.sub("", second)


def read_pairs(first: str | Path, second: str | Path) -> Iterator[tuple[Read, Read]]:
    if Path(first).samefile(second):
        raise InputError(f"{first} is given as both fq1 and fq2. For single-end reads, leave fq2 empty.")
    for count, (one, two) in enumerate(zip_longest(read_fastq(first), read_fastq(second))):
        if one is None or two is None:
            short, long = (first, second) if one is None else (second, first)
            raise InputError(
                f"{short} ends after {count:,} reads, but its mate {long} has more. Fetch it again, or, if "
                "these are two single-end runs, give each a row of its own."
            )
        if not are_mates(one[0], two[0]):
            raise InputError(
                f"{first} and {second} do not pair up: read {count + 1:,} is {one[0].split()[0]} in one and "
                f"{two[0].split()[0]} in the other. Give both mates of one run, in the same order "
                "and trimmed together, or, if these are two single-end runs, give each a row of its own."
            )
        yield one, two


def merge(runs: Sequence[Sequence[str | Path]], folder: Path) -> Library:
    """Join runs of one layout, each given as its one or two files.

    Reads are renamed by number: eXpress stops on a repeated name, and counts nothing if mates' names differ.
    """
    files = [f"mate{mate + 1}.fastq.gz" for mate in range(len(runs[0]))]
    folder.mkdir(parents=True, exist_ok=True)
    count = longest = 0
    notes = []
    with ExitStack() as stack:
        streams = [
            stack.enter_context(xopen(folder / name, "wt", compresslevel=1, threads=0)) for name in files
        ]
        for run in runs:
            before = count
            for fragment in read_pairs(*run) if len(run) == 2 else zip(read_fastq(run[0])):
                count += 1
                for stream, (_, bases, qualities) in zip(streams, fragment, strict=True):
                    stream.write(f"@{count}\n{bases or 'N'}\n+\n{qualities or '!'}\n")
                    if len(bases) > longest:
                        longest = len(bases)
            if count == before:
                notes.append(f"{run[0]} holds no reads")
    return Library(folder, files, count, longest, notes)
