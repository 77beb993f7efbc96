"""Which studies a run has and where each comes from, worked out before any job starts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from isofunc.errors import InputError
from isofunc.expression.sample_sheet import Sheet, from_home, read_sheet
from isofunc.formats.ena import Ena
from isofunc.formats.matrix import open_matrix
from isofunc.formats.sheet import Sample
from isofunc.formats.tables import read_table
from isofunc.names import path_key


@dataclass(frozen=True)
class Part:
    """A study that is some of the columns of a matrix."""

    matrix: str  # its key
    samples: list[str]


@dataclass
class Design:
    """Everything is by `path_key`."""

    studies: dict[str, str] = field(default_factory=dict)  # the name of every study
    sheet: Sheet = field(default_factory=Sheet)
    members: dict[str, list[Sample]] = field(default_factory=dict)  # of the sheet's studies
    matrices: dict[str, Mapping[str, Any]] = field(default_factory=dict)  # the config's entries
    parts: dict[str, Part] = field(default_factory=dict)

    def add_study(self, name: str) -> str:
        self.refuse_taken(name)
        self.studies[path_key(name)] = name
        return path_key(name)

    def refuse_taken(self, name: str) -> None:
        if path_key(name) in self.studies or path_key(name) in self.matrices:
            raise InputError(f"`matrices`: the study name {name!r} is used twice. Give each study its own.")


def read_design(config: Mapping[str, Any]) -> Design:
    """Read the sample sheet and the matrices' sample attributes. It may ask ENA, once for each accession."""
    if not config["samples"] and not config["matrices"]:
        raise InputError(
            "This target needs expression data. Set `samples` (a sample sheet), `matrices`, or both."
        )
    design = Design()
    if sheet := config["samples"]:
        ena = Ena(config["expression"]["ena"], Path(f"results/{config['name']}/samples/ena"))
        design.sheet = read_sheet(from_home(sheet) if isinstance(sheet, str) else sheet, ena)
    for sample in design.sheet.samples.values():
        design.studies[path_key(sample.study)] = sample.study
        design.members.setdefault(path_key(sample.study), []).append(sample)
    for entry in config["matrices"]:
        name, path = entry["study"].strip(), from_home(entry["path"])
        if split := entry.get("split"):
            design.refuse_taken(name)
            groups = split_samples(path, from_home(split["table"]), split["sample"], split["by"])
            for group, samples in groups.items():
                design.parts[design.add_study(f"{name}: {group}")] = Part(path_key(name), samples)
        else:
            design.add_study(name)
        design.matrices[path_key(name)] = {**entry, "study": name, "path": path}
    return design


def split_samples(matrix: str, table: str, sample: str, by: str) -> dict[str, list[str]]:
    """A matrix's samples, grouped by a column of an attribute table. An empty cell leaves a sample out."""
    samples = open_matrix(matrix).samples
    rows = read_table(table, [sample, by]).drop_duplicates()
    rows = rows[rows[sample].isin(samples)]
    if (again := rows[sample].duplicated()).any():
        raise InputError(
            f"{table}, line {again.idxmax()}: this sample already has another {by}. Keep one row."
        )
    group_of = dict(zip(rows[sample], rows[by], strict=True))
    if unlisted := [name for name in samples if name not in group_of]:
        raise InputError(
            f"{table}: the column {sample} lacks {len(unlisted):,} of the samples of {matrix}, such as "
            f"{unlisted[0]!r}. Give each a row, with an empty {by} to leave it out."
        )
    groups: dict[str, list[str]] = {}
    for name in samples:
        groups.setdefault(group_of[name], []).append(name)
    groups.pop("", None)
    if not groups:
        raise InputError(f"{table}: the column {by} is empty. Fill it in, or split by another column.")
    return dict(sorted(groups.items()))
