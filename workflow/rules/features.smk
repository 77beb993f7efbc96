rule proteins:
    input:
        isoforms=f"{OUT}/reference/isoforms.parquet",
        transcripts=f"{OUT}/reference/transcripts.parquet",
        proteins=f"{OUT}/reference/proteins.parquet",
        fasta=optional("features.proteins"),
    output:
        proteins=f"{OUT}/features/proteins.parquet",
    log:
        f"{LOGS}/proteins.log",
    benchmark:
        f"{TIMES}/proteins.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 15),
        runtime=scaled(5, 0.02),
    params:
        code=code("proteins"),
    script:
        "../../scripts/proteins.py"


rule domains:
    input:
        transcripts=f"{OUT}/reference/transcripts.parquet",
        domains=optional("features.domains"),
    output:
        domains=f"{OUT}/features/domains.parquet",
    log:
        f"{LOGS}/domains.log",
    benchmark:
        f"{TIMES}/domains.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 30),
        runtime=scaled(5, 0.02),
    params:
        code=code("domains"),
    script:
        "../../scripts/domains.py"
