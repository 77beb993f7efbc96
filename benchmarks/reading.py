"""Reading the real ontology and human annotations, with a simulated RefSeq release."""

from argparse import Namespace
from itertools import cycle
from pathlib import Path
from textwrap import indent, wrap

import numpy as np
import pandas as pd
from xopen import xopen

from benchmarks.human import data
from benchmarks.measuring import GB, print_figure, print_stages, print_table, run, stated
from isofunc.example.genbank import feature, record
from isofunc.example.transcriptome import Isoform
from isofunc.formats.results import read_result

# Records by prefix: curated and predicted, coding and not.
RECORDS = {"NM": 70_000, "NR": 20_000, "XM": 70_000, "XR": 30_000}
PARTS = 12
TEMPLATES = 100  # so many that gzip never sees one twice
DIGITS_AS_RESIDUES = str.maketrans("0123456789", "ACDEFGHIKL")


def reading(options: Namespace) -> None:
    """Reading GO, the human GAF and a simulated RefSeq release of 190,000 records, to the labels."""
    symbols = pd.read_table(data("transcripts_ccds.tsv.gz"))["symbol"].dropna().unique().tolist()
    parts = [options.workdir / f"simulated.{part}.rna.gbff.gz" for part in range(PARTS)]
    print("Simulating a RefSeq release", flush=True)
    size = write_release(parts, symbols[: round(len(symbols) * options.scale)], options.scale)
    config = {
        "name": "reading",
        "reference": {"genbank": [str(part) for part in parts]},
        "go": {"ontology": data("go.obo.gz"), "annotations": data("goa_human.gaf.gz")},
    }
    done = run(options, config, "labels")
    print_table(read_result(done.results / "reference/summary.tsv"))
    print_stages(done)
    print_figure("simulated GenBank text", size / GB, "GB")
    print_figure("the same, compressed", sum(part.stat().st_size for part in parts) / GB, "GB")
    print_figure("wall time", done.seconds, "s", stated(options, 120))
    print_figure("peak memory", done.peak_gb, "GB")


def write_release(parts: list[Path], symbols: list[str], scale: float) -> int:
    """Give the size of the text. Real symbols let the annotations join."""
    rng = np.random.default_rng(0)
    templates = {prefix: [template(rng, prefix) for _ in range(TEMPLATES)] for prefix in RECORDS}
    size = 0
    for part, path in enumerate(parts):
        with xopen(path, "wb", compresslevel=1, threads=0) as stream:
            for prefix, count in RECORDS.items():
                numbers = range(part, round(count * scale), len(parts))
                for number, text in zip(numbers, cycle(templates[prefix])):
                    gene = number % len(symbols)
                    size += stream.write(
                        text.format(
                            id=f"{prefix}_{number:09}",
                            gene=gene + 1,
                            symbol=symbols[gene],
                            protein=f"{number:09}".translate(DIGITS_AS_RESIDUES),
                        ).encode()
                    )
    return size


def template(rng: np.random.Generator, prefix: str) -> str:
    """A record of 4,000 bases on average. A curated one has a bibliography and a feature for each exon."""

    def letters(alphabet: str, count: int) -> str:
        return "".join(rng.choice(list(alphabet), count).tolist())

    def prose(words: int) -> str:
        return " ".join(letters("etaoinshrdlu", 6) for _ in range(words))

    residues = int(rng.integers(100, 1100))
    protein = "M{protein}" + letters("ACDEFGHIKLMNPQRSTVWY", residues - 10)
    utrs = {"{id}.1": (letters("ACGT", 200), letters("ACGT", int(rng.integers(4000))))}
    cds = "ATG" + letters("ACGT", 3 * residues)
    text = record("{id}.1", Isoform("{gene}", "{symbol}", 0, None, protein, cds, [], utrs))
    if prefix.endswith("R"):
        text = text[: text.index("     CDS   ")] + text[text.index("ORIGIN") :]
    if prefix.startswith("X"):
        return text
    papers = [indent("\n".join(wrap(prose(110), 67)), " " * 12).lstrip() for _ in range(10)]
    bibliography = "".join(f"REFERENCE   {n}\n  TITLE     {paper}\n" for n, paper in enumerate(papers, 1))
    exons = [feature("exon", n * 10 + 1, n * 10 + 10, gene="{symbol}", note=prose(25)) for n in range(25)]
    more = "".join(f"{line}\n" for lines in exons for line in lines)
    return text.replace("COMMENT", bibliography + "COMMENT").replace("ORIGIN  ", more + "ORIGIN  ")
