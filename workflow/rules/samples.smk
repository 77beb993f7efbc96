from isofunc.errors import InputError
from isofunc.expression.design import Design, read_design
from isofunc.expression.sample_sheet import COLUMNS as SHEET_COLUMNS
from isofunc.expression.sample_sheet import sheet_rows

# A mistake waits in a stand-in study, so that it stops only the targets that need expression, and before any job.
try:
    DESIGN, DESIGN_ERROR = read_design(config), None
except InputError as error:
    DESIGN, DESIGN_ERROR = Design(studies={"unknown": "unknown"}, members={"unknown": []}), error

SAMPLES = DESIGN.sheet.samples
STUDIES = DESIGN.studies
STUDY_TABLES = [f"{OUT}/expression/studies/{study}.parquet" for study in STUDIES]


def only(keys):
    """A wildcard constraint that allows these keys alone."""
    return "|".join(keys) or "(?!)"


def study_abundances(wildcards):
    if DESIGN_ERROR:
        stop(DESIGN_ERROR)
    return [
        sample.quant or f"{OUT}/reads/{sample.key}/abundance.tsv"
        for sample in DESIGN.members[wildcards.study]
    ]


def study_read_stats(wildcards):
    return [
        f"{OUT}/reads/{sample.key}/stats.json" for sample in DESIGN.members[wildcards.study] if sample.runs
    ]


def study_samples(wildcards):
    return [(sample.name, sample.source) for sample in DESIGN.members[wildcards.study]]


def matrix_file(wildcards):
    return present(DESIGN.matrices[wildcards.study]["path"], "matrices")


def whole_matrix(suffix):
    return lambda wildcards: f"{OUT}/expression/matrices/{DESIGN.parts[wildcards.study].matrix}.{suffix}"
