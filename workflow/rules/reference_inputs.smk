from isofunc.reference.forms import REFSEQ_FOLDER, check_form


def check_reference(needs_sequences=False):
    try:
        check_form(config["reference"], needs_sequences)
    except InputError as error:
        stop(f"{CONFIG_SOURCE}: {error}")


def reference_files(wildcards):
    check_reference()
    keys = "genbank", "fasta", "annotation", "transcripts"
    species = config["reference"]["refseq"]
    files = {key: optional(f"reference.{key}")(wildcards) for key in keys}
    return {**files, "refseq": f"{REFSEQ_FOLDER}/{species}" if species else []}


def reference_sequences(wildcards):
    check_reference(needs_sequences=True)
    return f"{OUT}/reference/sequences.parquet"
