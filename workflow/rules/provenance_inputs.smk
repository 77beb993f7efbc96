from snakemake import __version__ as snakemake_version

from isofunc.inputs import configured_files
from isofunc.provenance import log_run

READ_COUNTS = [f"{OUT}/reads/{key}/stats.json" for key, sample in SAMPLES.items() if sample.runs]


def input_files():
    """Each file that the config or the sample sheet names, and its place on disk."""
    runs = [run for sample in SAMPLES.values() for run in sample.runs]
    in_sheet = [
        *(sample.quant for sample in SAMPLES.values()),
        *(mate for run in runs for mate in (run.fq1, run.fq2)),
        *(run.sra for run in runs if run.sra and os.path.isfile(run.sra)),
    ]
    named = [*configured_files(config), *(("samples", name) for name in in_sheet if name)]
    return {name: present(name, key) for key, name in named}
