import pandas as pd

from isofunc.analysis.annotated import Annotated
from isofunc.analysis.calls import load_calls
from isofunc.analysis.switches import read_switches
from isofunc.analysis.tables import Questions, analyse
from isofunc.analysis.tissues import by_tissue, tissue_specificity
from isofunc.expression.studies import load_study
from isofunc.formats.results import read_result, write_result
from isofunc.job import job
from isofunc.ontology.graph import Ontology
from isofunc.ontology.labels import Labels

with job(snakemake.log[0], snakemake.threads):
    paths = snakemake.input
    isoforms, ontology = pd.read_parquet(paths.isoforms), Ontology.load(paths.ontology)
    study = load_study(paths.study)[1] if paths.study else pd.DataFrame()
    questions = Questions(
        Annotated(Labels.load(paths.labels), read_result(paths.dropped), read_result(paths.skipped)),
        pd.read_parquet(paths.aliases),
        tissue_specificity(by_tissue(study, paths.tissues) if paths.tissues else study, isoforms),
        read_switches(paths.switches, pd.read_parquet(paths.transcripts)),
        snakemake.params.settings,
    )
    accuracy = read_result(paths.accuracy)
    by_method = [
        analyse(load_calls(method, calls, scores, isoforms, ontology, accuracy), scores, questions)
        for method, calls, scores in zip(snakemake.params.methods, paths.calls, paths.scores, strict=True)
    ]
    write_result(questions.specificity, snakemake.output.tissue_specificity)
    for name in by_method[0]:
        write_result(pd.concat(tables[name] for tables in by_method), snakemake.output[name])
