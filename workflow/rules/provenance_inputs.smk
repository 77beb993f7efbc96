from snakemake import __version__ as snakemake_version

from isofunc.inputs import configured_files, sample_files
from isofunc.provenance import log_run

READ_COUNTS = [f"{OUT}/reads/{key}/stats.json" for key, sample in SAMPLES.items() if sample.runs]


def input_files():
    """Each file that the config or the sample sheet names, and its place on disk."""
    named = [*configured_files(config), *(("samples", name) for name in sample_files(SAMPLES.values()))]
    files = {name: present(name, key) for key, name in named}
    if species := config["reference"]["refseq"]:
        files[f"RefSeq {species}"] = f"{REFSEQ_FOLDER}/{species}"
    return files
