REPORT_TABLES = [
    "reference/isoforms.parquet",
    "reference/aliases.parquet",
    "reference/summary.tsv",
    "features/domains.parquet",
    "features/proteins.parquet",
    "expression/samples.tsv",
    "expression/summary.tsv",
    *(["networks/summary.tsv"] if "imilp" in METHODS else []),
    "labels/terms.tsv",
    "labels/dropped_terms.tsv",
    "labels/notes.tsv",
    "labels/summary.tsv",
    "metrics.tsv",
    "evaluation/summary.tsv",
    "evaluation/terms.tsv",
    "evaluation/skipped_terms.tsv",
    "evaluation/calibration.tsv",
    "evaluation/isoform_ranking.tsv",
    "provenance/versions.tsv",
]


rule report:
    input:
        tables=[*(f"{OUT}/{table}" for table in REPORT_TABLES), *ANALYSES.values()],
        calls=[f"{OUT}/calls/{method}.parquet" for method in METHODS],
        studies=STUDY_TABLES,
        labels=f"{OUT}/labels/labels.npz",
        config=f"{OUT}/provenance/config.yaml",
    output:
        f"{OUT}/report.html",
    log:
        f"{LOGS}/report.log",
    benchmark:
        f"{TIMES}/report.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(2000, 15),
        runtime=scaled(10, 0.02),
    params:
        code=code("report"),
        lead=LEAD,
    script:
        "../../scripts/report.py"
