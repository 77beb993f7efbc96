"""Asking the European Nucleotide Archive which runs an accession stands for."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import pandas as pd

from isofunc.downloads import download
from isofunc.errors import InputError
from isofunc.formats.runs import read_runs

RUN = re.compile(r"[SED]RR\d+")
ONE_SAMPLE = re.compile(r"[SED]R[XS]\d+|SAM(N|D|E[AG]?)\d+")
MANY_SAMPLES = re.compile(r"[SED]RP\d+|PRJ[NED][A-Z]\d+")
FIELDS = "run_accession,experiment_accession,library_strategy,library_source,scientific_name"


@dataclass(frozen=True)
class Ena:
    address: str
    folder: Path  # where answers are kept

    def answer(self, accession: str) -> Path:
        return self.folder / f"{accession}.tsv"

    def runs(self, accession: str) -> pd.DataFrame:
        """As `read_runs`, sorted by run. ENA is asked once: a kept answer is used ever after."""
        if (path := self.answer(accession)).exists():
            return read_runs(path).sort_values("run")
        query = urlencode({"accession": accession, "result": "read_run", "fields": FIELDS, "format": "tsv"})
        unchecked = path.with_suffix(".new")
        download(f"{self.address}?{query}", unchecked, attempts=4, pause=1)
        try:
            runs = read_runs(unchecked)
            if runs.empty or not runs["run"].str.fullmatch(RUN.pattern).all():
                raise InputError(
                    f"ENA lists no runs for {accession}. Check the accession, and that it is public."
                )
            unchecked.replace(path)
        finally:
            unchecked.unlink(missing_ok=True)
        return runs.sort_values("run")
