"""Gene models in GTF or GFF3."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from isofunc.errors import InputError
from isofunc.formats.text import open_text

Tags = dict[str, list[str]]

GFF3 = re.compile(r'\s*[^\s=";]+=')
GTF_TAG = re.compile(r'([^\s;"]+)\s+(?:"([^"]*)"|([^\s;"]+))')
GTF_TRANSCRIPT = re.compile(r'transcript_id(?<!\wtranscript_id)\s+(?:"([^"]*)"|([^\s;"]+))')
ID = re.compile(r"ID=(?<![^; ]ID=)([^;]+)")
PARENT = re.compile(r"Parent=(?<![^; ]Parent=)([^;]+)")
# What can be neither a gene nor a transcript.
SKIPPED = re.compile(r".*(utr|codon|match|region|intron)|protein|polypeptide|selenocysteine|chromosome")


@dataclass(slots=True)
class Layout:
    """Where a transcript lies in the genome. Spans are 0-based and half-open."""

    reverse: bool
    exons: list[tuple[int, int]] = field(default_factory=list)
    cds: list[tuple[int, int, int]] = field(default_factory=list)  # start, end, phase


@dataclass(frozen=True)
class Model:
    """A transcript, with its own attributes and its gene's."""

    name: str
    layout: Layout
    tags: Tags
    gene: Tags


def read_models(path: str | Path) -> Iterator[Model]:
    """Everything that has exons or a CDS, in the order of the file."""
    # Attributes are kept as text until they are needed, since parsed they take gigabytes.
    parts: dict[tuple[str, str], tuple[Layout, str]] = {}
    features: dict[tuple[str, str], str] = {}
    genes: dict[str, str] = {}  # of GTF, whose genes and transcripts may share names
    for (place, kind, start, end, strand, phase, text), line in _rows(path):
        if kind not in ("exon", "cds"):
            if named := ID.search(text):
                features.setdefault((place, unquote(named[1].strip())), text)
            elif kind == "gene":
                genes[first(_tags(text), "gene_id")] = text
            elif not GFF3.match(text):
                features.setdefault((place, "".join(_parents(text))), text)
            continue
        if not (start.isdecimal() and end.isdecimal() and 0 < int(start) <= int(end)):
            raise InputError(f"{path}, line {line}: {start!r} to {end!r} is no span. Give start, then end.")
        for name in _parents(text):
            if (place, name) not in parts:
                parts[place, name] = Layout(strand == "-"), text
            layout, _ = parts[place, name]
            if kind == "exon":
                layout.exons.append((int(start) - 1, int(end)))
            else:
                layout.cds.append((int(start) - 1, int(end), {"1": 1, "2": 2}.get(phase, 0)))
    for (place, name), (layout, text) in parts.items():
        if name.endswith("-Protein"):  # TAIR makes a protein the second parent of each CDS.
            continue
        tags = {key: value for key, value in _tags(text).items() if key not in ("ID", "Parent", "Name")}
        tags |= _tags(features.get((place, name), ""))
        parent = first(tags, "Parent")
        gene = features.get((place, parent), "") if parent else genes.get(first(tags, "gene_id"), "")
        yield Model(name, layout, tags, _tags(gene))


def first(tags: Tags, *keys: str) -> str:
    """The first value under the first of the keys that has one."""
    return next((tags[key][0] for key in keys if key in tags), "")


def _rows(path: str | Path) -> Iterator[tuple[tuple[str, ...], int]]:
    started, skipped = False, {}
    with open_text(path) as stream:
        for number, line in enumerate(stream, 1):
            if line.startswith("##FASTA"):
                break
            if not (line := line.strip("\ufeff \t\n")) or line[0] == "#":
                continue
            cells = line.split("\t", 8)
            if len(cells) < 9:
                if started:
                    raise InputError(
                        f"{path}, line {number}: it has {len(cells)} of the 9 columns. "
                        "Part them by tabs, or fetch the file again if it is cut short."
                    )
                continue  # a title, or a browser's track line
            started = True
            if '\t"' in line:  # as a spreadsheet quotes cells
                cells = [cell[1:-1].replace('""', '"') if cell[:1] == '"' else cell for cell in cells]
            place, _, kind, start, end, _, strand, phase, text = map(str.strip, cells)
            kind = kind.lower()
            if kind not in skipped:
                skipped[kind] = SKIPPED.fullmatch(kind)
            if not skipped[kind]:
                yield (place, kind, start, end, strand, phase, text), number
    if not started:
        raise InputError(
            f"{path}: this is not GTF or GFF3, as no line has 9 columns parted by tabs. Check the path."
        )


def _tags(text: str) -> Tags:
    tags: Tags = {}
    if GFF3.match(text):
        for key, _, values in (pair.strip().partition("=") for pair in text.split(";")):
            if values:
                tags[key] = [unquote(value) for value in values.split(",")]
    else:
        for key, quoted, bare in GTF_TAG.findall(text):
            if quoted or bare:
                tags.setdefault(key, []).append(quoted or bare)
    return tags


def _parents(text: str) -> list[str]:
    if found := GTF_TRANSCRIPT.search(text):
        return [name] if (name := found[1] or found[2]) else []
    return [unquote(name.strip()) for name in found[1].split(",")] if (found := PARENT.search(text)) else []
