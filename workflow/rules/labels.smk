from isofunc.ontology.settings import names_a_file

ONTOLOGY = f"{OUT}/labels/ontology.json"
JOIN_SETTINGS = ["exclude_evidence", "join", "taxon"]
TERM_SETTINGS = ["terms", "min_genes", "max_genes", "max_sibling_share", "min_negatives"]


rule annotations:
    input:
        ontology=required("go.ontology"),
        annotations=required("go.annotations"),
        id_mapping=optional("go.id_mapping"),
        aliases=f"{OUT}/reference/aliases.parquet",
    output:
        ontology=ONTOLOGY,
        pairs=f"{OUT}/labels/annotations.parquet",
        counts=f"{OUT}/labels/annotation_counts.tsv",
        notes=f"{OUT}/labels/notes.tsv",
    log:
        f"{LOGS}/annotations.log",
    benchmark:
        f"{TIMES}/annotations.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(3000),
        runtime=scaled(10, 0.02),
    params:
        code=code("annotations"),
        settings={key: config["go"][key] for key in JOIN_SETTINGS},
    script:
        "../../scripts/annotations.py"


rule select_terms:
    input:
        ontology=ONTOLOGY,
        pairs=rules.annotations.output.pairs,
        counts=rules.annotations.output.counts,
        isoforms=f"{OUT}/reference/isoforms.parquet",
        transcripts=f"{OUT}/reference/transcripts.parquet",
        terms=optional("go.terms") if names_a_file(config["go"]["terms"]) else [],
        curated=optional("evaluation.isoform_annotations"),
    output:
        labels=f"{OUT}/labels/labels.npz",
        terms=f"{OUT}/labels/terms.tsv",
        dropped=f"{OUT}/labels/dropped_terms.tsv",
        summary=f"{OUT}/labels/summary.tsv",
        curated=f"{OUT}/labels/curated.parquet",
    log:
        f"{LOGS}/select_terms.log",
    benchmark:
        f"{TIMES}/select_terms.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1500, 50),
        runtime=scaled(10),
    params:
        code=code("select_terms"),
        settings={key: config["go"][key] for key in TERM_SETTINGS},
    script:
        "../../scripts/select_terms.py"


rule isoform_labels:
    input:
        labels=optional("fusion.isoform_labels"),
        ontology=ONTOLOGY,
        transcripts=f"{OUT}/reference/transcripts.parquet",
    output:
        f"{OUT}/labels/isoform_labels.parquet",
    log:
        f"{LOGS}/isoform_labels.log",
    benchmark:
        f"{TIMES}/isoform_labels.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10),
    params:
        code=code("isoform_labels"),
    script:
        "../../scripts/isoform_labels.py"


rule labels:
    input:
        rules.select_terms.output,
