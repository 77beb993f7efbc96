def tissue_study(wildcards):
    """The expression table of `analysis.tissue_study`, or none."""
    name = config["analysis"]["tissue_study"]
    keys = {study: key for key, study in STUDIES.items()}
    if name is None and not config["analysis"]["tissues"]:
        return []
    if str(name).strip() not in keys:
        stop(f"Set analysis.tissue_study to one of the studies: {', '.join(keys)}.")
    return f"{OUT}/expression/studies/{keys[str(name).strip()]}.parquet"


def tuning_of(method):
    return f"{OUT}/tuning/{method}.parquet" if method in METHODS else []


def analysis_files(*names):
    return {name: f"{OUT}/analysis/{name}.tsv" for name in names}
