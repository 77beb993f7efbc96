include: "scores_inputs.smk"


wildcard_constraints:
    method="imilp|isoresolve|fusion",
    split="genes|paralogs",
    repeat=r"\d+",
    block=r"\d+",


rule scores:
    input:
        [f"{OUT}/scores/{method}.parquet" for method in METHODS],


rule folds:
    input:
        isoforms=GENES_AND_LABELS["isoforms"],
        paralogs=paralog_table,
    output:
        FOLDS,
    log:
        f"{LOGS}/folds/{{split}}.{{repeat}}.log",
    benchmark:
        f"{TIMES}/folds/{{split}}.{{repeat}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(2000),
        runtime=scaled(20),
    params:
        code=code("folds"),
        folds=config["evaluation"]["folds"],
        seed=config["seed"],
    script:
        "../../scripts/folds.py"


checkpoint plan:
    input:
        terms=f"{OUT}/labels/terms.tsv",
    output:
        f"{OUT}/fits/{{method}}/plan.json",
    log:
        f"{LOGS}/plan/{{method}}.log",
    benchmark:
        f"{TIMES}/plan/{{method}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(2000),
        runtime=scaled(20),
    params:
        code=code("plan"),
        # fusion learns all terms together, and would only repeat that work in every block.
        block_size=lambda wildcards: None if wildcards.method == "fusion" else config["block_size"],
        seed=config["seed"],
    script:
        "../../scripts/plan.py"


rule fit_imilp:
    input:
        **fit_inputs("imilp"),
        networks=NETWORK_FILES,
    output:
        directory(f"{OUT}/fits/imilp/{{split}}.{{repeat}}/{{block}}"),
    log:
        f"{LOGS}/fit_imilp/{{split}}.{{repeat}}.{{block}}.log",
    benchmark:
        f"{TIMES}/fit_imilp/{{split}}.{{repeat}}.{{block}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 8
    resources:
        mem_mb=scaled(8000, 10),
        runtime=scaled(60, 1),
    params:
        code=code("fit_imilp"),
        task=fit_task,
        settings=config["imilp"],
    script:
        "../../scripts/fit_imilp.py"


rule fit_isoresolve:
    input:
        **fit_inputs("isoresolve"),
        features=f"{OUT}/expression/features.npy",
    output:
        directory(f"{OUT}/fits/isoresolve/{{split}}.{{repeat}}/{{block}}"),
    log:
        f"{LOGS}/fit_isoresolve/{{split}}.{{repeat}}.{{block}}.log",
    benchmark:
        f"{TIMES}/fit_isoresolve/{{split}}.{{repeat}}.{{block}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(3000, 8),
        runtime=scaled(30, 0.3),
    params:
        code=code("fit_isoresolve"),
        task=fit_task,
        settings=config["isoresolve"],
    script:
        "../../scripts/fit_isoresolve.py"


rule fit_fusion:
    input:
        **fit_inputs("fusion"),
        studies=STUDY_TABLES,
        domains=f"{OUT}/features/domains.parquet",
        proteins=f"{OUT}/features/proteins.parquet",
        embeddings=f"{OUT}/features/embeddings.parquet" if config["features"]["esm"]["model"] else [],
        isoform_labels=f"{OUT}/labels/isoform_labels.parquet",
    output:
        directory(f"{OUT}/fits/fusion/{{split}}.{{repeat}}/{{block}}"),
    log:
        f"{LOGS}/fit_fusion/{{split}}.{{repeat}}.{{block}}.log",
    benchmark:
        f"{TIMES}/fit_fusion/{{split}}.{{repeat}}.{{block}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 8
    resources:
        mem_mb=scaled(10000, 10),
        runtime=scaled(60, 0.3),
    params:
        code=code("fit_fusion"),
        task=fit_task,
    script:
        "../../scripts/fit_fusion.py"


rule score_table:
    input:
        isoforms=GENES_AND_LABELS["isoforms"],
        blocks=final_blocks,
    output:
        scores=f"{OUT}/scores/{{method}}.parquet",
        tuning=f"{OUT}/tuning/{{method}}.parquet",
    log:
        f"{LOGS}/score_table/{{method}}.log",
    benchmark:
        f"{TIMES}/score_table/{{method}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(3000),
        runtime=scaled(20),
    params:
        code=code("score_table"),
    script:
        "../../scripts/score_table.py"
