rule evaluate:
    input:
        f"{OUT}/metrics.tsv",
        f"{OUT}/predictions.tsv.gz",
        f"{OUT}/evaluation/isoform_ranking.tsv",


rule baselines:
    input:
        **GENES_AND_LABELS,
        terms=f"{OUT}/labels/terms.tsv",
        folds=FOLDS,
        studies=STUDY_TABLES,
    output:
        f"{OUT}/fits/baselines/{{split}}.{{repeat}}.parquet",
    log:
        f"{LOGS}/baselines/{{split}}.{{repeat}}.log",
    benchmark:
        f"{TIMES}/baselines/{{split}}.{{repeat}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(2000, 10),
        runtime=scaled(20),
    params:
        code=code("baselines"),
    script:
        "../../scripts/baselines.py"


rule metrics:
    input:
        **blocks_by_method(ROUNDS),
        terms=f"{OUT}/labels/terms.tsv",
        baselines=[f"{OUT}/fits/baselines/{round}.parquet" for round in ROUNDS],
    output:
        metrics=f"{OUT}/metrics.tsv",
        summary=f"{OUT}/evaluation/summary.tsv",
        repeats=f"{OUT}/evaluation/repeats.tsv",
        terms=f"{OUT}/evaluation/terms.tsv",
        skipped=f"{OUT}/evaluation/skipped_terms.tsv",
    log:
        f"{LOGS}/metrics.log",
    benchmark:
        f"{TIMES}/metrics.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(2000),
        runtime=scaled(20),
    params:
        code=code("metrics"),
        methods=METHODS,
        split=config["evaluation"]["splits"][0],
    script:
        "../../scripts/metrics.py"


rule calls:
    input:
        **GENES_AND_LABELS,
        blocks=final_blocks,
        folds=f"{OUT}/evaluation/folds/{ROUNDS[0]}.tsv",
        ontology=ONTOLOGY,
        accuracy=f"{OUT}/evaluation/terms.tsv",
    output:
        calls=f"{OUT}/calls/{{method}}.parquet",
        reliability=f"{OUT}/fits/{{method}}/reliability.parquet",
    log:
        f"{LOGS}/calls/{{method}}.log",
    benchmark:
        f"{TIMES}/calls/{{method}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(5000),
        runtime=scaled(20),
    params:
        code=code("calls"),
        cut=config["calls"]["probability"],
    script:
        "../../scripts/calls.py"


rule predictions:
    input:
        calls=[f"{OUT}/calls/{method}.parquet" for method in METHODS],
        reliability=[f"{OUT}/fits/{method}/reliability.parquet" for method in METHODS],
    output:
        calls=f"{OUT}/predictions.tsv.gz",
        reliability=f"{OUT}/evaluation/calibration.tsv",
    log:
        f"{LOGS}/predictions.log",
    benchmark:
        f"{TIMES}/predictions.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(2000, 100),
        runtime=scaled(20),
    params:
        code=code("predictions"),
    script:
        "../../scripts/predictions.py"


rule isoform_ranking:
    input:
        **blocks_by_method(ROUNDS[:1]),
        isoforms=GENES_AND_LABELS["isoforms"],
        curated=f"{OUT}/labels/curated.parquet",
        trained=f"{OUT}/labels/isoform_labels.parquet",
        domains=f"{OUT}/features/domains.parquet",
        studies=STUDY_TABLES,
    output:
        f"{OUT}/evaluation/isoform_ranking.tsv",
    log:
        f"{LOGS}/isoform_ranking.log",
    benchmark:
        f"{TIMES}/isoform_ranking.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(2000, 10),
        runtime=scaled(20),
    params:
        code=code("isoform_ranking"),
        methods=METHODS,
        seed=config["seed"],
    script:
        "../../scripts/isoform_ranking.py"
