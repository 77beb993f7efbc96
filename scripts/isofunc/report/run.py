"""What the report knows of a run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from isofunc.bags import Bags
from isofunc.evaluation import summaries
from isofunc.formats.results import read_result
from isofunc.ontology.labels import Labels

NAMES = {
    "fusion": "Fusion",
    "isoresolve": "IsoResolve",
    "imilp": "iMILP",
    "mean_expression": "Mean expression",
    "isoform_count": "Isoform count",
    "most_expressed": "Most expressed",
    "most_domains": "Most domains",
}
BASELINES = list(summaries.BASELINES)
ASPECTS = {"BP": "Biological process", "MF": "Molecular function", "CC": "Cellular component"}
TEXT_COLUMNS = ["note", "reason", "term_name", "first_name", "second_name"]
# The two tests that the report leads with, as (protocol, subset).
ALL_GENES = ("genes", "all")
SIBLINGS = ("siblings", "single")


def display(method: str) -> str:
    return NAMES.get(method, method)


def own_test(method: str) -> tuple[str, str]:
    """The test that a method is judged by: its own paper's, without iMILP's confound."""
    return SIBLINGS if method == "imilp" else ALL_GENES


@dataclass(frozen=True)
class Run:
    config: Mapping[str, Any]
    lead: str
    tables: Mapping[str, pd.DataFrame]  # by path under the results folder, without the suffix
    studies: Mapping[str, pd.DataFrame]  # (isoforms, samples) expression
    labels: Labels

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.tables[name]

    @cached_property
    def bags(self) -> Bags:
        return Bags.from_table(self["reference/isoforms"])

    @cached_property
    def methods(self) -> list[str]:
        """The lead first, then in the order of `NAMES`."""
        known = [method for method in NAMES if method in self.config["methods"]]
        return list(dict.fromkeys([self.lead, *known, *self.config["methods"]]))

    @cached_property
    def terms(self) -> pd.DataFrame:
        """The reported terms, by id."""
        return self["labels/terms"].query("selected").set_index("term")

    @cached_property
    def versions(self) -> dict[str, str]:
        return self["provenance/versions"].set_index("program")["version"].to_dict()

    @property
    def simulated(self) -> bool:
        """The example's ontology says so too, for a run on its files under a config of one's own."""
        return self.config["example"] or self.versions["GO"] == "simulated"

    @property
    def sample_count(self) -> int:
        return sum(study.shape[1] for study in self.studies.values())

    @property
    def split(self) -> str:
        """The partition that the calls come from."""
        return self.config["evaluation"]["splits"][0]

    def tested(self, name: str, test: tuple[str, str]) -> pd.DataFrame:
        """The rows of an accuracy table under one test, on the calls' partition."""
        table, (protocol, subset) = self[name], test
        return table[
            (table["protocol"] == protocol) & (table["subset"] == subset) & (table["split"] == self.split)
        ]

    def of_lead(self, name: str) -> pd.DataFrame:
        """The lead method's rows of a table."""
        return self[name][self[name]["method"] == self.lead]


def read_tables(folder: str | Path, paths: Iterable[str | Path]) -> dict[str, pd.DataFrame]:
    """Result tables, named by their paths under `folder` without the suffix."""
    tables = {}
    for path in map(Path, paths):
        table = pd.read_parquet(path) if path.suffix == ".parquet" else read_result(path)
        # A column with nothing in it was read as numbers.
        blank = [name for name in table.columns.intersection(TEXT_COLUMNS) if table[name].isna().all()]
        tables[path.relative_to(folder).with_suffix("").as_posix()] = table.assign(**dict.fromkeys(blank, ""))
    return tables
