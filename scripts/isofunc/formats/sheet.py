"""What a sample sheet says. It is read by `isofunc.expression.sample_sheet`."""

from dataclasses import dataclass

from isofunc.names import path_key


@dataclass(frozen=True)
class Run:
    """One sequencing run: an SRA run accession or archive, or one FASTQ file, or the two of a pair."""

    sra: str | None = None
    fq1: str | None = None
    fq2: str | None = None


@dataclass(frozen=True)
class Sample:
    """A sample has either runs, or the path of a quantifier's output file."""

    study: str
    name: str
    runs: tuple[Run, ...] = ()
    quant: str | None = None

    @property
    def key(self) -> str:
        """The sample's name in paths. No `path_key` holds two dashes in a row, so no two are alike."""
        return f"{path_key(self.study)}--{path_key(self.name)}"

    @property
    def source(self) -> str:
        return "quant" if self.quant else "sra" if self.runs[0].sra else "fastq"
