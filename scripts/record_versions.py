import json
from pathlib import Path

import pandas as pd

from isofunc.formats.results import write_result
from isofunc.job import job
from isofunc.ontology.graph import Ontology
from isofunc.provenance import python_versions

with job(snakemake.log[0], snakemake.threads):
    versions = python_versions() | {"snakemake": snakemake.params.snakemake}
    for path in snakemake.input.programs:
        versions |= json.loads(Path(path).read_text())
    versions["GO"] = Ontology.load(snakemake.input.ontology).release
    write_result(pd.DataFrame(versions.items(), columns=["program", "version"]), snakemake.output[0])
