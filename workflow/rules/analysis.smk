include: "analysis_inputs.smk"


OF_ACCURACY = analysis_files(
    "accuracy_by_size", "splits", "network_accuracy", "networks_per_term", "tuning_surface"
)
OF_CALLS = analysis_files(
    *("inheritance", "divergence", "divergence_summary", "differing_genes", "case_study"),
    *("opposed_terms", "opposed_summary", "switches", "switch_summary"),
    *("tissue_specificity", "tissue_diversity", "tissue_test"),
)
ANALYSES = OF_ACCURACY | OF_CALLS
EXPORTS = [
    f"{OUT}/exports/{method}.{ending}" for method in METHODS for ending in ("gmt", "background.txt", "gaf.gz")
]


rule analysis:
    input:
        list(ANALYSES.values()),
        EXPORTS,


rule analyse_accuracy:
    input:
        metrics=f"{OUT}/metrics.tsv",
        repeats=f"{OUT}/evaluation/repeats.tsv",
        terms=f"{OUT}/labels/terms.tsv",
        networks=tuning_of("imilp"),
        grid=tuning_of("isoresolve"),
    output:
        **OF_ACCURACY,
    log:
        f"{LOGS}/analyse_accuracy.log",
    benchmark:
        f"{TIMES}/analyse_accuracy.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 30),
        runtime=scaled(10),
    params:
        code=code("analyse_accuracy"),
        # The figures that networks are selected by.
        network_setting={
            "method": "imilp",
            "protocol": "siblings",
            "split": config["evaluation"]["splits"][0],
            "subset": config["imilp"]["selection_subset"],
        },
    script:
        "../../scripts/analyse_accuracy.py"


rule analyse_calls:
    input:
        **GENES_AND_LABELS,
        calls=[f"{OUT}/calls/{method}.parquet" for method in METHODS],
        scores=[f"{OUT}/scores/{method}.parquet" for method in METHODS],
        accuracy=f"{OUT}/evaluation/terms.tsv",
        skipped=f"{OUT}/evaluation/skipped_terms.tsv",
        dropped=f"{OUT}/labels/dropped_terms.tsv",
        ontology=ONTOLOGY,
        aliases=f"{OUT}/reference/aliases.parquet",
        transcripts=f"{OUT}/reference/transcripts.parquet",
        study=tissue_study,
        tissues=optional("analysis.tissues"),
        switches=optional("analysis.switches"),
    output:
        **OF_CALLS,
    log:
        f"{LOGS}/analyse_calls.log",
    benchmark:
        f"{TIMES}/analyse_calls.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(2000, 1),
        runtime=scaled(15, 0.005),
    params:
        code=code("analyse_calls"),
        methods=METHODS,
        settings={key: config["analysis"][key] for key in ("case_genes", "case_terms", "opposed_terms")},
    script:
        "../../scripts/analyse_calls.py"


rule export_calls:
    input:
        calls=f"{OUT}/calls/{{method}}.parquet",
        scores=f"{OUT}/scores/{{method}}.parquet",
        accuracy=f"{OUT}/evaluation/terms.tsv",
        isoforms=GENES_AND_LABELS["isoforms"],
        ontology=ONTOLOGY,
        annotations=rules.annotations.output.pairs,
    output:
        gmt=f"{OUT}/exports/{{method}}.gmt",
        background=f"{OUT}/exports/{{method}}.background.txt",
        gaf=f"{OUT}/exports/{{method}}.gaf.gz",
    log:
        f"{LOGS}/export_calls/{{method}}.log",
    benchmark:
        f"{TIMES}/export_calls/{{method}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1500, 1),
        runtime=scaled(10, 0.005),
    params:
        code=code("export_calls"),
    script:
        "../../scripts/export_calls.py"
