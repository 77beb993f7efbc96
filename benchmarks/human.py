"""The workflow on the public human data in the folder ISOFUNC_DATA."""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.measuring import Run, print_figure, print_stages, print_table, run, stated
from isofunc.formats.results import read_result

ENSEMBL_STUDIES = ["airway_epithelium", "airway_muscle", "colon", "lymphoblastoid", "macrophage"]
REFSEQ_STUDIES = ["body_map", "ipsc"]


def data(name: str) -> str:
    path = Path(os.environ.get("ISOFUNC_DATA", ""), "human", name).resolve()
    if not path.exists():
        sys.exit(
            f"{path} is missing. Set ISOFUNC_DATA to the data folder that benchmarks/README.md describes."
        )
    return str(path)


def transcripts(options: Namespace, name: str) -> str:
    """The table as it is, or a share of its genes."""
    if options.scale == 1:
        return data(name)
    table, path = pd.read_table(data(name), dtype=str), options.workdir / "transcripts.tsv"
    genes = table["gene_id"].drop_duplicates().sample(frac=options.scale, random_state=0)
    table[table["gene_id"].isin(genes)].to_csv(path, sep="\t", index=False)
    return str(path)


def human_config(
    options: Namespace, table: str, studies: list[str], terms: str | list[str]
) -> dict[str, Any]:
    return {
        "name": "human",
        "matrices": [{"study": study, "path": data(f"studies/{study}.tsv.gz")} for study in studies],
        "reference": {"transcripts": transcripts(options, table)},
        "go": {"ontology": data("go.obo.gz"), "annotations": data("goa_human.gaf.gz"), "terms": terms},
        "features": {"domains": data("domains.tsv.gz")},
    }


def human(options: Namespace, terms: str, minutes: float) -> None:
    config = human_config(options, "transcripts_ccds.tsv.gz", ENSEMBL_STUDIES + REFSEQ_STUDIES, terms)
    config["evaluation"] = {"splits": options.splits, "paralogs": data("paralogs.tsv.gz")}
    config["analysis"] = {"case_genes": ["TP53", "BCL2L1", "CFLAR", "DNAJA3"], "tissue_study": "body_map"}
    if options.isoform_annotations:
        config["evaluation"]["isoform_annotations"] = data("isoform_annotations.tsv")
    if options.no_domains:
        del config["features"]
    if options.methods:
        config["methods"] = options.methods
    done = run(options, config, options.target, reuse=options.reuse)
    print_stages(done)
    print_accuracy(done)
    whole = options.target == "all" and not (options.reuse or options.methods or options.no_domains)
    print_figure("wall time", done.seconds / 60, "minutes", stated(options, minutes) if whole else None)
    print_figure("peak memory", done.peak_gb, "GB", stated(options, 12) if whole else None)


def print_accuracy(done: Run) -> None:
    """Means over each method's own terms, under the protocol that each paper is judged by."""
    summary = read_result(done.results / "evaluation/summary.tsv")
    views = (summary["protocol"] + " " + summary["subset"]).isin(["genes all", "siblings single"])
    columns = ["protocol", "subset", "split", "method", "n_terms", "auc", "auprc"]
    print_table(summary.loc[views & (summary["terms"] == "own"), columns].sort_values(columns[:4]))
    for name in ("calibration", "isoform_ranking"):
        if len(table := read_result(done.results / f"evaluation/{name}.tsv")):
            print_table(table)


def slim_terms(options: Namespace) -> None:
    """Seven human studies and the 96 slim terms, to the report."""
    human(options, data("slim_terms.txt"), minutes=6)


def all_terms(options: Namespace) -> None:
    """Seven human studies and every term of 10 to 1,000 genes, to the report."""
    human(options, "all", minutes=45)


def all_transcripts(options: Namespace) -> None:
    """Memory with every coding Ensembl transcript, the five Ensembl studies and a few slim terms."""
    terms = Path(data("slim_terms.txt")).read_text().split()[: options.terms]
    done = run(options, human_config(options, "transcripts_all.tsv.gz", ENSEMBL_STUDIES, terms), "all")
    print_stages(done)
    print_figure("isoforms", len(read_result(done.results / "isoforms.tsv")), "")
    print_figure(f"wall time for {len(terms)} terms", done.seconds / 60, "minutes")
    print_figure("peak memory", done.peak_gb, "GB", stated(options, 16))
