import pandas as pd

from isofunc.analysis.accuracy import by_size, by_split, network_accuracy, networks_per_term, tuning_surface
from isofunc.formats.results import read_result, write_result
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    paths = snakemake.input
    metrics = read_result(paths.metrics)
    networks, grid = (
        pd.read_parquet(path) if path else pd.DataFrame() for path in (paths.networks, paths.grid)
    )
    setting = snakemake.params.network_setting
    nested = metrics[(metrics[list(setting)] == list(setting.values())).all(axis=1)].set_index("term")["auc"]
    tables = {
        "accuracy_by_size": by_size(metrics, read_result(paths.terms)),
        "splits": by_split(read_result(paths.repeats)),
        "network_accuracy": network_accuracy(networks, nested),
        "networks_per_term": networks_per_term(networks),
        "tuning_surface": tuning_surface(grid),
    }
    for name, table in tables.items():
        write_result(table, snakemake.output[name])
