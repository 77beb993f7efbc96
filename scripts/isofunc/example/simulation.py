"""The built-in example, written out as the files that a user would bring."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from isofunc.example.annotations import domains, gaf, isoform_annotations, paralogs, switches, truth
from isofunc.example.genbank import genbank
from isofunc.example.sequencing import abundances, sequence, write_fastq
from isofunc.example.settings import PAIRED, SAMPLES, config_without_expression, files, matrices, sheet
from isofunc.example.terms import obo
from isofunc.example.transcriptome import mrnas, transcriptome
from isofunc.formats.results import write_result

SEED = 1
GENES = 300
FRAGMENTS = 20_000  # per sample
STRANDED_STUDY = "sim_stress"


def simulate(folder: str | Path, reads: bool = True) -> None:
    """Write the example. Reads are drawn last, so the other files are the same without them."""
    rng = np.random.default_rng(SEED)
    isoforms = transcriptome(rng, GENES)
    planted = truth(rng, isoforms)
    studies = abundances(rng, isoforms, list(PAIRED), SAMPLES)

    paths = files(folder)
    Path(folder, "matrices").mkdir(parents=True, exist_ok=True)
    Path(paths["genbank"]).write_text(genbank(isoforms))
    Path(paths["ontology"]).write_text(obo())
    Path(paths["annotations"]).write_text(gaf(rng, planted))
    write_result(planted, paths["truth"])
    write_result(domains(isoforms), paths["domains"])
    write_result(paralogs(isoforms), paths["paralogs"])
    write_result(isoform_annotations(rng, isoforms, planted), paths["isoform_annotations"])
    write_result(switches(isoforms), paths["switches"])
    for matrix in matrices(folder):
        write_result(studies[matrix["study"]].reset_index(), matrix["path"])
    if not reads:
        return

    Path(folder, "reads").mkdir(exist_ok=True)
    sequences, rows = mrnas(isoforms), sheet(folder)
    runs = Counter((row["study"], row["sample"]) for row in rows)
    for row in rows:
        mates = sequence(
            rng,
            sequences,
            studies[row["study"]][row["sample"]],
            FRAGMENTS // runs[row["study"], row["sample"]],
            forward_share=0.01 if row["study"] == STRANDED_STUDY else 0.5,
            foreign_share=rng.uniform(0.03, 0.15),
        )
        for column, mate in zip(("fq1", "fq2"), mates, strict=True):
            if column in row:
                write_fastq(mate, row[column])


def matrix_example(folder: str | Path) -> dict[str, Any]:
    """Write the example without reads, and give the config that runs it from its true abundances."""
    folder = Path(folder).resolve()
    simulate(folder, reads=False)
    return {**config_without_expression(folder), "matrices": matrices(folder)}
