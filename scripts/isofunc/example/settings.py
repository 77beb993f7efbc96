"""The built-in example's config. The Snakefile imports this, so it imports nothing heavy."""

from pathlib import Path
from typing import Any

FOLDER = "resources/example"
# Each study's layout, and its samples.
PAIRED = {"sim_tissues": True, "sim_stress": True, "sim_time_course": False}
SAMPLES = [f"sample{number}" for number in range(1, 7)]
OPPOSED_PARENT, OPPOSED_PAIR = "GO:9900110", ["GO:9900111", "GO:9900112"]
# The genes in which the two opposed functions are planted, each in an isoform of its own.
OPPOSED_GENES = [f"DEMO{number:03}" for number in range(1, 5)]


def sheet(folder: str | Path) -> list[dict[str, str]]:
    """One row per run. The first sample of the first study has two."""
    rows: list[dict[str, str]] = []
    for study, paired in PAIRED.items():
        for sample in SAMPLES:
            for run in (1,) if rows else (1, 2):
                stem = f"{folder}/reads/{study}_{sample}_run{run}"
                mates = {"fq1": f"{stem}_1.fastq.gz", "fq2": f"{stem}_2.fastq.gz"}
                rows.append(
                    {"study": study, "sample": sample, **(mates if paired else {"fq1": f"{stem}.fastq.gz"})}
                )
    return rows


def files(folder: str | Path) -> dict[str, str]:
    """All that the simulation writes, but for reads and matrices."""
    names = {
        "genbank": "transcripts.gbff",
        "ontology": "ontology.obo",
        "annotations": "annotations.gaf",
        "domains": "domains.tsv",
        "paralogs": "paralogs.tsv",
        "isoform_annotations": "isoform_annotations.tsv",
        "switches": "switches.tsv",
        "truth": "truth.tsv",
    }
    return {key: f"{folder}/{name}" for key, name in names.items()}


def matrices(folder: str | Path) -> list[dict[str, str]]:
    """Each study's true abundances."""
    return [{"study": study, "path": f"{folder}/matrices/{study}.tsv"} for study in PAIRED]


def config_without_expression(folder: str | Path) -> dict[str, Any]:
    paths = files(folder)
    return {
        "name": "example",
        "reference": {"genbank": [paths["genbank"]]},
        "go": {"ontology": paths["ontology"], "annotations": paths["annotations"], "max_genes": 150},
        "features": {"domains": paths["domains"]},
        "evaluation": {"paralogs": paths["paralogs"], "isoform_annotations": paths["isoform_annotations"]},
        "analysis": {
            "tissue_study": "sim_tissues",
            "case_genes": OPPOSED_GENES,
            "case_terms": [OPPOSED_PARENT, *OPPOSED_PAIR],
            "opposed_terms": [OPPOSED_PAIR],
            "switches": paths["switches"],
        },
    }


EXAMPLE = {
    **config_without_expression(FOLDER),
    "samples": sheet(FOLDER),
    "reads": {"fragment_length": 160, "fragment_length_sd": 20, "threads": 1},
}
READS = [row[mate] for row in sheet(FOLDER) for mate in ("fq1", "fq2") if mate in row]
