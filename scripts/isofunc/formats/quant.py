"""One sample's transcript abundances, as salmon, kallisto, RSEM and eXpress write them."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.tables import SUMMARY_ROW, column_key, find_header, read_columns
from isofunc.formats.text import open_text

# The columns of the id, the abundance and the count.
LAYOUTS = (
    ("Name", "TPM", "NumReads"),  # salmon
    ("target_id", "tpm", "est_counts"),  # kallisto, eXpress
    ("transcript_id", "TPM", "expected_count"),  # RSEM
    ("target_id", "fpkm", "est_counts"),  # eXpress before it gave TPM
)
FILE_NAMES = ("quant.sf", "abundance.tsv", "results.xprs", "*.isoforms.results")
# Where salmon and kallisto note how many fragments they read and aligned.
RUN_RECORDS = {
    "quant.sf": ("aux_info/meta_info.json", "num_processed", "num_mapped"),
    "abundance.tsv": ("run_info.json", "n_processed", "n_pseudoaligned"),
}


@dataclass(frozen=True)
class Quantification:
    abundance: pd.Series  # by transcript id
    unit: str
    aligned: float
    fragments: float | None = None
    notes: tuple[str, ...] = ()
    layout: str = ""
    strand: str = ""


def quant_file(path: str) -> str:
    """The path itself, or the abundance file in it if it is a quantifier's output folder."""
    if not Path(path).is_dir():
        return path
    for ending in ("", ".gz"):
        found = [file for name in FILE_NAMES for file in sorted(Path(path).glob(name + ending))]
        if len(found) == 1:
            return str(found[0])
        if found:
            raise InputError(
                f"the folder {path} holds both {found[0].name} and {found[1].name}. Name the file."
            )
    raise InputError(
        f"the folder {path} holds none of {', '.join(FILE_NAMES)}. Name one sample's output folder."
    )


def read_quant(path: str | Path) -> Quantification:
    header = find_header(path, *LAYOUTS)
    layouts = [names for names in LAYOUTS if all(column_key(name) in header.names for name in names)]
    if not layouts:
        raise InputError(
            f"{path}: this is not a transcript quantification. Name salmon's quant.sf, kallisto's "
            "abundance.tsv, RSEM's isoforms.results (not genes.results) or eXpress's results.xprs, with its "
            "header. A table of several samples belongs under `matrices`."
        )
    name, unit, count = layouts[0]
    # The last column is read too, because a file that was cut short lacks it.
    last = [key for key in header.names if key][-1]
    table = read_columns(path, header, layouts[0], [last])
    table = table[~table[name].str.fullmatch(SUMMARY_ROW.pattern, case=False)]
    if table.empty:
        raise InputError(f"{path}: the file has a header but no transcripts. Copy or quantify it again.")
    if (cut := table[last] == "").any():
        raise InputError(
            f"{path}, line {cut.idxmax()}: the row is cut short. Copy or quantify the file again."
        )
    if (repeated := table[name].duplicated()).any():
        raise InputError(
            f"{path}, line {repeated.idxmax()}: {table[name][repeated].iloc[0]!r} is there twice. "
            "A file holds one sample, with one row for each transcript."
        )
    abundance = pd.Series(_numbers(table[unit], path), index=table[name].to_numpy())
    fragments, aligned = _run_record(Path(path)) or (None, _numbers(table[count], path).sum())
    partial = unit.upper() == "TPM" and 0 < abundance.sum() < 0.99e6
    notes = (f"its TPM sum to {abundance.sum():,.0f}, so rows are missing",) if partial else ()
    return Quantification(abundance, unit.upper(), aligned, fragments, notes)


def _numbers(column: pd.Series, path: str | Path) -> np.ndarray:
    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    if (wrong := ~np.isfinite(numbers) | (numbers < 0)).any():
        raise InputError(
            f"{path}, line {wrong.idxmax()}: {column[wrong].iloc[0]!r} in column {column.name} is not a "
            "number of zero or more. Use the file as the quantifier wrote it, not as a spreadsheet saved it."
        )
    return numbers.to_numpy()


def _run_record(path: Path) -> tuple[float, float] | None:
    """The fragments read and aligned, if the quantifier's own record lies beside its file."""
    if path.name.removesuffix(".gz") not in RUN_RECORDS:
        return None
    name, read, aligned = RUN_RECORDS[path.name.removesuffix(".gz")]
    if not (record := path.parent / name).is_file():
        return None
    with open_text(record) as stream:
        try:
            counts = json.load(stream)
        except json.JSONDecodeError:
            raise InputError(
                f"{record}: the file is cut short or damaged. Copy it again, or remove it."
            ) from None
    return (counts[read], counts[aligned]) if read in counts and aligned in counts else None
