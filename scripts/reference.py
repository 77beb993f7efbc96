from isofunc.formats.results import write_result
from isofunc.job import job
from isofunc.reference.build import build_reference

with job(snakemake.log[0], snakemake.threads):
    reference = build_reference(
        {**snakemake.params.settings, **dict(snakemake.input.items())}, snakemake.threads
    )
    for name in "isoforms", "transcripts", "aliases", "proteins", "sequences":
        getattr(reference, name).to_parquet(snakemake.output[name], index=False)
    write_result(reference.isoforms, snakemake.output.table)
    write_result(reference.shared_proteins, snakemake.output.shared_proteins)
    write_result(reference.summary, snakemake.output.summary)
