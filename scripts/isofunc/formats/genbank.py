"""GenBank flat files."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import gb_io

from isofunc.errors import InputError
from isofunc.formats.text import open_text

CHUNK = 1 << 22
LONGEST_ENTRY = 1 << 24  # characters; titin's record takes a fortieth of this
LOCUS = re.compile(r"LOCUS +(\S+).*")
VERSION = re.compile(r"\nVERSION +(\S+)")
COMPLEMENT = str.maketrans("ACGTRYKMBDHV", "TGCAYRMKVHDB")


def entries(path: str | Path) -> Iterator[tuple[str, str]]:
    """Each record's accession and text, so that a record that is not wanted need not be parsed."""
    rest, count = "", 0
    with open_text(path) as stream:
        while chunk := stream.read(CHUNK):
            *texts, rest = (rest + chunk).split("\n//")
            for text in texts:
                count += 1
                if not (locus := LOCUS.search(text)) or text.find("\nLOCUS ", locus.end()) >= 0:
                    raise InputError(f"{path}: record {count} is not whole. Fetch the file again.")
                yield (VERSION.search(text) or locus)[1], text[locus.start() :]
            if len(rest) > LONGEST_ENTRY:
                break
    if len(rest) > LONGEST_ENTRY and LOCUS.search(rest):
        raise InputError(f"{path}: record {count + 1} is too long for a transcript. Give RNA records.")
    if rest.strip() and (count or LOCUS.search(rest)):
        raise InputError(f"{path}: the file is cut short in record {count + 1}. Fetch it again.")
    if not count:
        raise InputError(
            f"{path}: there is no GenBank record in it. A FASTA file goes under reference.fasta."
        )


def parse(text: str, place: str) -> gb_io.Record:
    """The features and sequence of one record. Its bibliography, which is most of its text, is skipped."""
    locus = text.partition("\n")[0]
    body = text[max(text.find("\nFEATURES"), 0) :]
    lines = filter(None, map(str.rstrip, body.split("\n")))
    try:
        (record,) = gb_io.load(io.BytesIO("\n".join([locus, *lines, "//\n"]).encode()))
    except ValueError:
        raise InputError(f"{place}: the features or the sequence are damaged. Fetch it again.") from None
    if not record.sequence or record.length not in (None, len(record.sequence)):
        raise InputError(f"{place}: the sequence is missing or cut short. Fetch the full record.")
    return record


def qualifiers(feature: gb_io.Feature) -> dict[str, list[str]]:
    """The values under each key, each on one line."""
    values = defaultdict(list)
    for qualifier in feature.qualifiers:
        values[qualifier.key].append((qualifier.value or "").replace("\n", " "))
    return values


def extract(location: gb_io.Location, sequence: str) -> str:
    """The bases at a location. RefSeq joins ranges where the ribosome shifts frame."""
    if isinstance(location, gb_io.Complement):
        return extract(location.location, sequence).translate(COMPLEMENT)[::-1]
    if isinstance(location, gb_io.Join | gb_io.Order):
        return "".join(extract(part, sequence) for part in location.locations)
    if not isinstance(location, gb_io.Range) or not 0 <= location.start < location.end <= len(sequence):
        raise IndexError(location)
    return sequence[location.start : location.end]
