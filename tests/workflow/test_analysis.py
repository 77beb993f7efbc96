import re

import pandas as pd
import pytest

from isofunc.analysis.query import query
from isofunc.formats.results import read_result
from tests.workflow.running import CHECKOUT

PRO, ANTI = "GO:9900111", "GO:9900112"


@pytest.fixture(scope="module")
def calls(matrix_run):
    return read_result(matrix_run / "predictions.tsv.gz")


def test_every_table_has_rows_and_every_column_is_documented(matrix_run):
    documented = set(re.findall(r"[\w.]+", (CHECKOUT / "docs/analyses.md").read_text(encoding="utf-8")))
    tables = {path.name: read_result(path) for path in (matrix_run / "analysis").iterdir()}
    assert len(tables) == 17
    for name, table in tables.items():
        assert len(table), name
        assert {name, *table} <= documented


def test_the_planted_opposed_isoforms_are_found(matrix_run):
    truth = read_result(matrix_run.parents[1] / "inputs/truth.tsv")
    planted = truth.groupby(["gene_id", "term"])["isoform_id"].agg(",".join)
    split = read_result(matrix_run / "analysis/opposed_terms.tsv").query("split and annotated")
    assert len(split) >= 4
    for row in split.itertuples():
        assert (row.first_only, row.second_only) == (planted[row.gene_id, PRO], planted[row.gene_id, ANTI])


def test_exports_hold_the_calls(matrix_run, calls):
    for method, own in calls.groupby("method"):
        lines = [line.split("\t") for line in (matrix_run / f"exports/{method}.gmt").read_text().splitlines()]
        exported = {(isoform, term) for term, name, *ids in lines if "only)" not in name for isoform in ids}
        assert exported == set(zip(own["isoform_id"], own["term"], strict=True))
        background = (matrix_run / f"exports/{method}.background.txt").read_text().split()
        assert set(own["isoform_id"]) <= set(background)
        gaf = pd.read_csv(matrix_run / f"exports/{method}.gaf.gz", sep="\t", comment="!", header=None)
        assert set(zip(gaf[16].str.partition(":")[2], gaf[4], strict=True)) < exported


def test_queries_give_the_rows_of_the_predictions(matrix_run, calls):
    for text, column in ("DEMO001", "symbol"), (PRO, "term"):
        found, expected = query(matrix_run, text).calls, calls[calls[column] == text]
        key = ["method", "isoform_id", "term", "kind"]
        assert sorted(found[key].to_numpy().tolist()) == sorted(expected[key].to_numpy().tolist()) != []
