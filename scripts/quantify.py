import json
from pathlib import Path

from isofunc.formats.results import write_result
from isofunc.job import job
from isofunc.reads.estimate import Protocol
from isofunc.reads.quantify import quantify
from isofunc.reads.sra import dumped

with job(snakemake.log[0], snakemake.threads):
    inputs, outputs = snakemake.input, snakemake.output
    runs: list = [*zip(inputs.first, inputs.second, strict=True), *zip(inputs.single)]
    notes = []
    for folder in inputs.dumped:
        more_runs, more_notes = dumped(Path(folder))
        runs += more_runs
        notes += more_notes
    abundance, stats = quantify(
        snakemake.params.quantifier,
        runs,
        Path(inputs.aligner_index),
        Protocol(**snakemake.params.protocol),
        Path(outputs.scratch),
        snakemake.threads,
    )
    write_result(abundance, outputs.abundance)
    stats["notes"] += notes
    Path(outputs.stats).write_text(json.dumps(stats, indent=2))
