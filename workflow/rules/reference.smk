rule reference:
    input:
        genbank=optional("reference.genbank"),
        fasta=optional("reference.fasta"),
        transcripts=optional("reference.transcripts"),
        annotation=optional("reference.annotation"),
    output:
        table=f"{OUT}/isoforms.tsv",
        isoforms=f"{OUT}/reference/isoforms.parquet",
        transcripts=f"{OUT}/reference/transcripts.parquet",
        aliases=f"{OUT}/reference/aliases.parquet",
        proteins=f"{OUT}/reference/proteins.parquet",
        sequences=f"{OUT}/reference/sequences.parquet",
        shared_proteins=f"{OUT}/reference/shared_proteins.tsv",
        summary=f"{OUT}/reference/summary.tsv",
    log:
        f"{LOGS}/reference.log",
    benchmark:
        f"{TIMES}/reference.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 4
    resources:
        mem_mb=scaled(2000, 15),
        runtime=scaled(10, 0.05),
    params:
        code=code("reference"),
        settings={key: config["reference"][key] for key in ("curated_only", "biotypes")},
    script:
        "../../scripts/reference.py"


rule targets:
    input:
        sequences=f"{OUT}/reference/sequences.parquet",
    output:
        fasta=f"{OUT}/reference/targets.fa",
    log:
        f"{LOGS}/targets.log",
    benchmark:
        f"{TIMES}/targets.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(5, 0.01),
    params:
        code=code("targets"),
        align_to=config["reference"]["align_to"],
    script:
        "../../scripts/targets.py"
