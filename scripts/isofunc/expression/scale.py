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
        self.rows = 0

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
            "is negative, which no TPM or FPKM is. If these are logarithms, set `scale` and `pseudocount` for "
            "this matrix. Centred or batch-corrected values cannot serve: give the TPM."
        )
        self._refuse(values < 0, values, lines, problem)
        self._refuse(values > 1e12, values, lines, "is too large to be a TPM or FPKM. Mend it, or write NA.")
        self.rows += len(values)
        self.sums += np.nansum(values, axis=0)
        self.largest = np.fmax(self.largest, np.fmax.reduce(values, axis=0))
        self.positive += np.count_nonzero(values > 0, axis=0)
        self.whole += np.count_nonzero((values > 0) & (values == np.round(values)), axis=0)
        return values

    def verdict(self) -> str:
        """The unit of all the rows seen. Stops if they may be on another scale than the config says."""
        path, used = self.matrix.path, self.largest > 0
        if not used.any():
            raise InputError(f"{path}: every value is zero or missing. Export the matrix again.")
        small = used & (self.largest < LARGEST_LOG)
        if self.scale == "auto" and (small == used).all():
            raise InputError(
                f"{path}: the largest value is {self.largest.max():.3g}, so the matrix looks log-scaled. For this "
                "matrix set `scale` to log2, ln or log10, or to linear if the values are plain TPM or FPKM."
            )
        if self.scale == "auto" and self.rows >= MANY_ROWS and small.any():
            raise InputError(
                f"{path}: the sample {self.matrix.samples[small.argmax()]!r} has no value above {LARGEST_LOG}, so it "
                "alone looks log-scaled. Mend or remove that column, or set `scale: linear` for this matrix."
            )
        if self.unit != "auto":
            return self.unit.upper()
        if np.allclose(self.sums[used], 1e6, rtol=0.01):
            return "TPM"
        mend = (
            "so the matrix looks like read counts, which cannot serve without transcript lengths. Give TPM or "
            "FPKM, or the samples' quant files. If it does hold TPM or FPKM, set its `unit` to tpm or fpkm."
        )
        if (whole := self.whole.sum() / self.positive.sum()) > WHOLE_SHARE:
            raise InputError(f"{path}: {whole:.0%} of the values are whole numbers, {mend}")
        if (typical := np.median(self.sums[used])) > LARGEST_SUM:
            raise InputError(f"{path}: a sample sums to about {typical:,.0f}, {mend}")
        if (odd := (self.whole == self.positive) & (self.positive >= MANY_VALUES)).any():
            raise InputError(
                f"{path}: the column {self.matrix.samples[odd.argmax()]!r} alone holds only whole numbers, like "
                "counts or lengths. Remove it, or set this matrix's `unit` to tpm or fpkm if it is a sample."
            )
        return "TPM or FPKM"

    def _refuse(self, wrong: np.ndarray, values: np.ndarray, lines: np.ndarray, problem: str) -> None:
        if wrong.any():
            row, column = np.argwhere(wrong)[0]
            raise InputError(
                f"{self.matrix.path}, line {lines[row]}: {values[row, column]:g} in column "
                f"{self.matrix.samples[column]!r} {problem}"
            )
