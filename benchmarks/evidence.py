"""What domains, sequences and embeddings add to fusion, among the genes whose proteins are given.

Other genes are left out of training and testing: merely having a protein would give a gene away.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.measuring import print_table
from isofunc.bags import Bags
from isofunc.evaluation.folds import Folds
from isofunc.evaluation.metrics import measure
from isofunc.evaluation.nested import held_out_scores
from isofunc.expression.studies import load_studies
from isofunc.methods.fusion.method import Fusion
from isofunc.ontology.labels import Labels

CHOICES = [
    [],
    ["proteins"],
    ["proteins", "embeddings"],
    ["domains"],
    ["domains", "proteins"],
    ["domains", "proteins", "embeddings"],
]


def among(labels: Labels, genes: np.ndarray) -> Labels:
    """The terms of 10 to 1,000 of these genes."""
    related, labelled = labels.related[:, genes], labels.labelled[genes]
    wanted = np.flatnonzero((related.sum(axis=1) >= 10) & (related.sum(axis=1) <= 1000))
    no_siblings = sparse.csr_array(related[wanted].shape, dtype=bool)
    return Labels(
        labels.related_terms[wanted], related[wanted], no_siblings, labelled, labels.related_terms, related
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="of a run with domains, proteins and features.esm")
    results = parser.parse_args().results
    isoforms = pd.read_parquet(results / "reference/isoforms.parquet")
    tables = {name: pd.read_parquet(results / f"features/{name}.parquet") for name in CHOICES[-1]}
    covered = isoforms["isoform_id"].isin(tables["proteins"]["isoform_id"]).groupby(isoforms["gene_id"])
    labels = among(Labels.load(results / "labels/labels.npz"), covered.any().to_numpy())
    kept = covered.transform("any").to_numpy()
    isoforms, studies = isoforms[kept], load_studies(results.glob("expression/studies/*.parquet"))
    studies = {name: table[kept] for name, table in studies.items()}
    tables = {name: table[table["isoform_id"].isin(isoforms["isoform_id"])] for name, table in tables.items()}
    bags = Bags.from_table(isoforms)
    folds, rows = Folds.draw(np.arange(len(bags.genes)), 5, seed=1, repeat=0), []
    for names in CHOICES:
        fusion = Fusion(isoforms, studies, **{name: tables[name] for name in names})
        scores = held_out_scores(fusion, fusion.tune(labels, folds).settings, bags, labels, folds)
        metrics = measure(scores, bags, labels, folds).query("protocol == 'genes' and subset == 'all'")
        rows.append((" + ".join(["expression", *names]), *metrics[["auc", "auprc"]].mean()))
    print(f"{labels.labelled.sum()} annotated genes, {len(labels.terms)} terms")
    print_table(pd.DataFrame(rows, columns=["evidence", "auc", "auprc"]))


if __name__ == "__main__":
    main()
