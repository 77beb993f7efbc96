rule expression:
    input:
        STUDY_TABLES,
        f"{OUT}/isoforms.tsv",
        f"{OUT}/expression/samples.tsv",
        f"{OUT}/expression/summary.tsv",


rule resolved_sheet:
    output:
        sheet=f"{OUT}/samples/resolved.tsv",
    log:
        f"{LOGS}/resolved_sheet.log",
    benchmark:
        f"{TIMES}/resolved_sheet.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        code=code("resolved_sheet"),
        columns=SHEET_COLUMNS,
        rows=lambda wildcards: sheet_rows(SAMPLES.values()),
    script:
        "../../scripts/resolved_sheet.py"


rule study_from_samples:
    input:
        abundances=study_abundances,
        stats=study_read_stats,
        transcripts=f"{OUT}/reference/transcripts.parquet",
        isoforms=f"{OUT}/reference/isoforms.parquet",
    output:
        table=f"{OUT}/expression/studies/{{study}}.parquet",
        record=f"{OUT}/expression/studies/{{study}}.json",
    log:
        f"{LOGS}/study_from_samples/{{study}}.log",
    benchmark:
        f"{TIMES}/study_from_samples/{{study}}.tsv"
    wildcard_constraints:
        study=only(DESIGN.members),
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 0.3),
        runtime=scaled(10, 0.01),
    params:
        code=code("study_from_samples"),
        name=lambda wildcards: STUDIES[wildcards.study],
        samples=study_samples,
        limits={
            key: config["expression"][key] for key in ("min_aligned", "min_alignment_rate", "min_fragments")
        },
    script:
        "../../scripts/study_from_samples.py"


rule study_from_matrix:
    input:
        matrix=matrix_file,
        transcripts=f"{OUT}/reference/transcripts.parquet",
        isoforms=f"{OUT}/reference/isoforms.parquet",
    output:
        table=f"{OUT}/expression/studies/{{study}}.parquet",
        record=f"{OUT}/expression/studies/{{study}}.json",
    log:
        f"{LOGS}/study_from_matrix/{{study}}.log",
    benchmark:
        f"{TIMES}/study_from_matrix/{{study}}.tsv"
    wildcard_constraints:
        study=only(key for key, entry in DESIGN.matrices.items() if not entry.get("split")),
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 2),
        runtime=scaled(10, 0.01),
    params:
        code=code("study_from_matrix"),
        entry=lambda wildcards: {**DESIGN.matrices[wildcards.study], "split": None},
    script:
        "../../scripts/study_from_matrix.py"


# A matrix that is split into studies is read once, into a table whose columns can be read apart.
use rule study_from_matrix as matrix_to_split with:
    output:
        table=f"{OUT}/expression/matrices/{{study}}.parquet",
        record=f"{OUT}/expression/matrices/{{study}}.json",
    log:
        f"{LOGS}/matrix_to_split/{{study}}.log",
    benchmark:
        f"{TIMES}/matrix_to_split/{{study}}.tsv"
    wildcard_constraints:
        study=only(DESIGN.matrices),


rule study_from_part:
    input:
        table=whole_matrix("parquet"),
        record=whole_matrix("json"),
    output:
        table=f"{OUT}/expression/studies/{{study}}.parquet",
        record=f"{OUT}/expression/studies/{{study}}.json",
    log:
        f"{LOGS}/study_from_part/{{study}}.log",
    benchmark:
        f"{TIMES}/study_from_part/{{study}}.tsv"
    wildcard_constraints:
        study=only(DESIGN.parts),
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 1),
        runtime=scaled(10),
    params:
        code=code("study_from_part"),
        name=lambda wildcards: STUDIES[wildcards.study],
        samples=lambda wildcards: DESIGN.parts[wildcards.study].samples,
    script:
        "../../scripts/study_from_part.py"


rule expression_summary:
    input:
        records=[f"{OUT}/expression/studies/{study}.json" for study in STUDIES],
        sheet=rules.resolved_sheet.output if SAMPLES else [],
    output:
        samples=f"{OUT}/expression/samples.tsv",
        summary=f"{OUT}/expression/summary.tsv",
    log:
        f"{LOGS}/expression_summary.log",
    benchmark:
        f"{TIMES}/expression_summary.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        code=code("expression_summary"),
        left_out=lambda wildcards: [(row.study, row.sra, row.unfit) for row in DESIGN.sheet.left_out],
    script:
        "../../scripts/expression_summary.py"


rule features_expression:
    input:
        studies=STUDY_TABLES,
        isoforms=f"{OUT}/reference/isoforms.parquet",
    output:
        features=f"{OUT}/expression/features.npy",
    log:
        f"{LOGS}/features_expression.log",
    benchmark:
        f"{TIMES}/features_expression.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 5),
        runtime=scaled(10, 0.01),
    params:
        code=code("features_expression"),
        settings=config["expression"]["features"],
    script:
        "../../scripts/features_expression.py"
