"""The sample sheet, checked row by row and resolved to samples with their runs."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.ena import MANY_SAMPLES, ONE_SAMPLE, RUN, Ena
from isofunc.formats.quant import quant_file
from isofunc.formats.runs import LAYOUTS, read_runs
from isofunc.formats.sheet import Run, Sample
from isofunc.formats.tables import find_header, read_columns

NAMES = ("study", "sample")
SOURCES = ("sra", "fq1", "fq2", "quant")
COLUMNS = (*NAMES, *SOURCES)


@dataclass(frozen=True)
class Row:
    where: str  # the file and the line, for messages
    study: str = ""
    sample: str = ""
    sra: str = ""
    fq1: str = ""
    fq2: str = ""
    quant: str = ""
    unfit: str = ""  # why an archive's run is left out


@dataclass
class Sheet:
    samples: dict[str, Sample] = field(default_factory=dict)  # by key, in the sheet's order
    left_out: list[Row] = field(default_factory=list)


def read_sheet(source: str | Path | Sequence[Mapping[str, str]], ena: Ena) -> Sheet:
    """Read a sheet or an archive's run table. Rows given as a list may name files that are yet to be made."""
    if isinstance(source, str | Path):
        rows = [resolved for row in _read_rows(source) for resolved in _resolve(row, ena)]
    else:
        rows = [Row(f"samples, row {number}", **row) for number, row in enumerate(source, 1)]
    used = [row for row in rows if not row.unfit]
    if not rows:
        raise InputError(f"{source}: the sheet lists no sample. Add a row for each under the header.")
    if not used:
        raise InputError(
            f"{rows[0].where}: {rows[0].sra} cannot serve, as {rows[0].unfit}. List RNA-Seq runs."
        )
    _check_spelling(used)
    _check_each_source_is_used_once(used)
    return Sheet(_join_runs(used), [row for row in rows if row.unfit])


def sheet_rows(samples: Iterable[Sample]) -> list[tuple[str, ...]]:
    """The samples as the `COLUMNS` of a sheet."""
    return [
        (sample.study, sample.name, run.sra or "", run.fq1 or "", run.fq2 or "", sample.quant or "")
        for sample in samples
        for run in sample.runs or [Run()]
    ]


def from_home(path: str) -> str:
    """The path with a leading `~` spelled out. A URL, or a `~` of no user, stays as it is."""
    return os.path.expanduser(path)  # noqa: PTH111


def _read_rows(path: str | Path) -> list[Row]:
    header = find_header(path, NAMES, *LAYOUTS)
    has_source = any(name in header.names for name in SOURCES)
    if not has_source and any(name in header.names for name in ("run", "runs", "runaccession")):
        runs = read_runs(path, header)
        study = runs["study"].replace("", Path(path).name.partition(".")[0] or "study")
        own_sheet = "experiment" not in header.names and set(NAMES) <= set(header.names)
        sample = read_columns(path, header, NAMES)["sample"] if own_sheet else runs["experiment"]
        return _archive_rows(runs.assign(study=study, sample=sample), str(path))
    table = read_columns(path, header, NAMES, SOURCES)
    if not has_source:
        raise InputError(f"{path}, line {header.line}: add a column sra, fq1 (with fq2 for pairs) or quant.")
    # A misspelt fq2 would quietly turn pairs into single reads.
    if "fq2" not in header.names and (
        mates := {"fastq2", "r2", "read2", "reads2", "mate2"} & set(header.names)
    ):
        raise InputError(
            f"{path}, line {header.line}: name the column of second mates fq2, not {min(mates)}."
        )
    table[table.columns[2:]] = table[table.columns[2:]].replace(["NA", "N/A", "-"], "")
    return [Row(f"{path}, line {line}", **cells) for line, cells in table.to_dict("index").items()]


def _archive_rows(runs: pd.DataFrame, path: str) -> list[Row]:
    """A row for each run. The runs of one experiment are one sample."""
    for study, organisms in runs[runs["unfit"].eq("") & runs["organism"].ne("")].groupby("study")["organism"]:
        species = organisms.str.split().str[:2].str.join(" ")
        if (other := species != species.iloc[0]).any():
            raise InputError(
                f"{path}, line {other.idxmax()}: the study {study!r} has runs of both {species.iloc[0]} and "
                f"{species[other].iloc[0]}. In that file, keep only the rows of your reference's species."
            )
    return [
        Row(f"{path}, line {run.Index}", run.study, run.sample or run.run, run.run, unfit=run.unfit)
        for run in runs.itertuples()
    ]


def _resolve(row: Row, ena: Ena) -> Iterator[Row]:
    """Check a row, and give the rows of single runs and files that it stands for."""
    try:
        _check_cells(row)
        accession = row.sra.upper()
        if MANY_SAMPLES.fullmatch(accession) or ONE_SAMPLE.fullmatch(accession):
            runs = ena.runs(accession)
            sample = runs["experiment"] if MANY_SAMPLES.fullmatch(accession) else row.sample or accession
            for run in _archive_rows(runs.assign(study=row.study, sample=sample), str(ena.answer(accession))):
                yield replace(run, where=row.where)
        elif not row.sample:
            raise InputError("the sample has no name. Fill in the column sample.")
        elif RUN.fullmatch(accession):
            yield replace(row, sra=accession)
        else:
            row = replace(row, **{column: from_home(getattr(row, column)) for column in SOURCES})
            row = replace(row, quant=row.quant and quant_file(row.quant))
            _check_files(row)
            yield row
    except InputError as error:
        raise InputError(f"{row.where}: {error}") from None


def _check_cells(row: Row) -> None:
    given = [name for name in ("sra", "fq1", "quant") if getattr(row, name)]
    if not row.study:
        raise InputError("the study has no name. Fill in the column study on every row.")
    if row.study.startswith("#"):
        raise InputError("the row starts with #. Delete the row to leave it out, or else remove the #.")
    if row.fq2 and not row.fq1:
        raise InputError("fq2 is given without fq1. The file of a single-end run goes in fq1.")
    if not given:
        raise InputError("the row names no data. Fill in one of sra, fq1 and quant.")
    if len(given) > 1:
        raise InputError(
            f"both {given[0]} and {given[1]} are given. Keep one, or give each run a row of its own."
        )


def _check_files(row: Row) -> None:
    for column in SOURCES:
        if not (path := getattr(row, column)) or os.path.isfile(path):  # noqa: PTH113 (too long a name is no error)
            continue
        if column == "sra":
            raise InputError(
                f"{path!r} is neither a file nor an accession of a run (SRR…), experiment (SRX…), sample "
                "(SRS…, SAMN…), study (SRP…) or project (PRJNA…). Give one on each row. For a GEO series, "
                "give its project."
            )
        raise InputError(
            f"the {column} file {path!r} is not there. Give a full path, or one from {Path.cwd()}."
        )


def _check_spelling(rows: Sequence[Row]) -> None:
    """Two spellings would quietly split a study or a sample. `1A` and `1a` may well be two samples."""
    seen: dict[tuple[str, ...], str] = {}
    for row in rows:
        study, sample = (
            " ".join(unicodedata.normalize("NFKC", name).split()) for name in (row.study, row.sample)
        )
        for key, name in ((study.casefold(),), row.study), ((study, sample), row.sample):
            if seen.setdefault(key, name) != name:
                raise InputError(
                    f"{row.where}: {name!r} is spelled {seen[key]!r} on an earlier row. Spell them alike, or "
                    "give them names that differ by more than case and spacing."
                )


def _check_each_source_is_used_once(rows: Sequence[Row]) -> None:
    seen: dict[tuple[str, Path], Row] = {}
    for row in rows:
        for source in filter(None, (row.sra, row.fq1, row.fq2, row.quant)):
            if (key := (row.study, Path(source).resolve())) in seen:
                raise InputError(
                    f"{row.where}: {source} is already listed in this study, at {seen[key].where}. "
                    "List each run or file once."
                )
            seen[key] = row


def _join_runs(rows: Sequence[Row]) -> dict[str, Sample]:
    samples: dict[str, Sample] = {}
    for row in rows:
        runs = () if row.quant else (Run(row.sra or None, row.fq1 or None, row.fq2 or None),)
        sample = Sample(row.study, row.sample, runs, row.quant or None)
        if earlier := samples.get(sample.key):
            if earlier.quant or sample.quant:
                raise InputError(
                    f"{row.where}: the sample {row.sample!r} already has a row, and a quant file cannot be "
                    "joined with other data. Give this row another sample name, or remove it."
                )
            sample = replace(sample, runs=earlier.runs + runs)
        samples[sample.key] = sample
    return samples
