"""Making sure that a matrix holds TPM or FPKM, since the networks' level filter assumes so."""

from dataclasses import dataclass

import numpy as np

from isofunc.errors import InputError
from isofunc.formats.matrix import Matrix

BASES = {"log2": 2.0, "ln": np.e, "log10": 10.0}
LARGEST_LOG = 30  # log2 of a billion: no logarithm is larger, and every transcriptome has a larger TPM
LARGEST_SUM = 2.5e6  # FPKM sum to 1e9 over the mean transcript length, which is above 400 bases
WHOLE_SHARE = 0.5  # of the values above zero
MANY_VALUES = 20  # so many are not all whole by chance
MANY_ROWS = 1000  # from here on, every single sample must have a large value


@dataclass
class Scale:
    """Turns a matrix's rows into TPM or FPKM, and watches them for signs of another scale."""

    matrix: Matrix
    unit: str = "auto"
    scale: str = "auto"
    pseudocount: float = 1

    def __post_init__(self) -> None:
        self.sums = np.zeros(len(self.matrix.sample_columns))
        self.largest = np.zeros_like(self.sums)
        self.positive = np.zeros_like(self.sums)
        self.whole = np.zeros_like(self.sums)
        self.rows = self.small = self.on_whole = self.beside_whole = 0

    def linear(self, values: np.ndarray, lines: np.ndarray) -> np.ndarray:
        """A block of rows (rows, samples) on the linear scale."""
        if self.scale in BASES:
            too_large = values > np.log(2.0**LARGEST_LOG) / np.log(BASES[self.scale])
            self._refuse(
                too_large, values, lines, f"is too large for `scale: {self.scale}`. Mend that setting."
            )
            linear = BASES[self.scale] ** values - self.pseudocount
            problem = f"is below the logarithm of {self.pseudocount}. Set `pseudocount` to what was added."
            self._refuse(linear < -0.15 * self.pseudocount, values, lines, problem)  # allowing for rounding
            values = np.maximum(linear, 0)
        problem = (
            "is negative, which no TPM or FPKM is. If these are logarithms, set the matrix's `scale` and "
            "`pseudocount`. Centred or batch-corrected values cannot serve: give the TPM."
        )
        self._refuse(values < 0, values, lines, problem)
        self._refuse(values > 1e12, values, lines, "is too large to be a TPM or FPKM. Mend it, or write NA.")
        self._watch(values)
        return values

    def verdict(self) -> str:
        """The unit of all the rows seen. Stops if they may be on another scale than the config says."""
        if not self.largest.any():
            raise InputError(f"{self.matrix.path}: every value is zero or missing. Export the matrix again.")
        if self.scale == "auto":
            self._refuse_logs()
        if self.unit != "auto":
            return self.unit.upper()
        if np.allclose(self.sums[self.largest > 0], 1e6, rtol=0.01):
            return "TPM"
        if sign := self._sign_of_counts():
            raise InputError(
                f"{self.matrix.path}: {sign}. That looks like read counts, which cannot serve without "
                "transcript lengths. Give only TPM or FPKM, or the samples' quant files. If these are TPM or "
                "FPKM, set the matrix's `unit` to tpm or fpkm."
            )
        return "TPM or FPKM"

    def _watch(self, values: np.ndarray) -> None:
        self.rows += len(values)
        self.sums += np.nansum(values, axis=0)
        self.largest = np.fmax(self.largest, np.fmax.reduce(values, axis=0))
        self.positive += np.count_nonzero(values > 0, axis=0)
        self.whole += np.count_nonzero((values > 0) & (values == np.round(values)), axis=0)
        small = values[(values > 1.5) & (values < 9.5)]
        offsets = np.abs(small - np.round(small))
        self.small += len(small)
        self.on_whole += int(np.sum(offsets == 0))
        self.beside_whole += int(np.isclose(offsets, 0.1).sum())

    def _refuse_logs(self) -> None:
        low = (self.largest > 0) & (self.largest < LARGEST_LOG)
        if self.largest.max() < LARGEST_LOG:
            raise InputError(
                f"{self.matrix.path}: the largest value is {self.largest.max():.3g}, so the matrix looks "
                "log-scaled. Set its `scale` to log2, ln or log10, or to linear for plain TPM or FPKM."
            )
        if self.rows >= MANY_ROWS and low.any():
            raise InputError(
                f"{self.matrix.path}: the column {self.matrix.samples[low.argmax()]!r} has no value above "
                f"{LARGEST_LOG}, so it looks log-scaled. Mend or remove it, or set `scale` to linear."
            )

    def _sign_of_counts(self) -> str:
        if (whole := self.whole.sum() / self.positive.sum()) > WHOLE_SHARE:
            return f"{whole:.0%} of the values are whole numbers"
        if (typical := np.median(self.sums[self.largest > 0])) > LARGEST_SUM:
            return f"a sample sums to about {typical:,.0f}"
        if (odd := (self.whole == self.positive) & (self.positive >= MANY_VALUES)).any():
            return f"the column {self.matrix.samples[odd.argmax()]!r} holds only whole numbers"
        # Estimated counts are whole wherever reads map to one transcript. Rounding makes 3.1 as common as 3.
        if self.on_whole > max(MANY_VALUES, 3 * self.beside_whole, 0.03 * self.small):
            return f"{self.on_whole / self.small:.0%} of the values from 2 to 9 are whole numbers"
        return ""

    def _refuse(self, wrong: np.ndarray, values: np.ndarray, lines: np.ndarray, problem: str) -> None:
        if wrong.any():
            row, column = np.argwhere(wrong)[0]
            raise InputError(
                f"{self.matrix.path}, line {lines[row]}: {values[row, column]:g} in column "
                f"{self.matrix.samples[column]!r} {problem}"
            )
