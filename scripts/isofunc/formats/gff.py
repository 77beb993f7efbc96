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
GTF_TRANSCRIPT = re.compile(r'(?<!\w)transcript_id\s+(?:"([^"]*)"|([^\s;"]+))')
PARENT = re.compile(r"(?:^|;)\s*Parent=([^;]+)")
# What can be neither a gene nor a transcript.
SKIPPED = re.compile(r".*(utr|codon|match|region|intron)|protein|polypeptide|selenocysteine|chromosome")


@dataclass
class Model:
    """A transcript. Spans are 0-based and half-open."""

    name: str
    reverse: bool
    tags: Tags
    gene: Tags = field(default_factory=dict)
    exons: list[tuple[int, int]] = field(default_factory=list)
    cds: list[tuple[int, int, int]] = field(default_factory=list)  # start, end, phase


def read_models(path: str | Path) -> list[Model]:
    """Everything that has exons or a CDS, in the order of the file."""
    models: dict[tuple[str, str], Model] = {}
    features: dict[tuple[str, str], Tags] = {}
    genes: dict[str, Tags] = {}  # of GTF, whose genes and transcripts may share names
    for (place, kind, start, end, strand, phase, text), line in _rows(path):
        if kind not in ("exon", "cds"):
            tags = _tags(text)
            if kind == "gene" and "ID" not in tags:
                genes[first(tags, "gene_id")] = tags
            else:
                features.setdefault((place, first(tags, "ID", "transcript_id")), tags)
            continue
        if not (start.isdecimal() and end.isdecimal() and 0 < int(start) <= int(end)):
            raise InputError(f"{path}, line {line}: {start!r} to {end!r} is no span. Give start, then end.")
        for name in _parents(text):
            if (model := models.get((place, name))) is None:
                model = models[place, name] = Model(name, strand == "-", _tags(text))
            if kind == "exon":
                model.exons.append((int(start) - 1, int(end)))
            else:
                model.cds.append((int(start) - 1, int(end), {"1": 1, "2": 2}.get(phase, 0)))
    for (place, name), model in models.items():
        inherited = {key: value for key, value in model.tags.items() if key not in ("ID", "Parent", "Name")}
        model.tags = inherited | features.get((place, name), {})
        parent = first(model.tags, "Parent")
        model.gene = (
            features.get((place, parent), {}) if parent else genes.get(first(model.tags, "gene_id"), {})
        )
    # TAIR makes a protein the second parent of each CDS.
    return [model for model in models.values() if not model.name.endswith("-Protein")]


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
                        f"{path}, line {number}: there are {len(cells)} columns, not 9. "
                        "Part them by tabs, or fetch the file again if it is cut short."
                    )
                continue  # a title, or a browser's track line
            started = True
            place, _, kind, start, end, _, strand, phase, text = map(str.strip, cells)
            kind = kind.lower()
            if kind not in skipped:
                skipped[kind] = SKIPPED.fullmatch(kind)
            if text.startswith('"'):  # as a spreadsheet quotes a cell
                text = text[1:-1].replace('""', '"')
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
