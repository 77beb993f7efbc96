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


rule hmm_domains:
    input:
        proteins=f"{OUT}/features/proteins.parquet",
        hmm=required("features.hmm"),
    output:
        domains=f"{OUT}/features/hmm_domains.parquet",
    log:
        f"{LOGS}/hmm_domains.log",
    benchmark:
        f"{TIMES}/hmm_domains.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 8
    resources:
        mem_mb=scaled(4000, 2),
        runtime=scaled(30, 2),
    params:
        code=code("hmm_domains"),
        evalue=config["features"]["hmm_evalue"],
    script:
        "../../scripts/hmm_domains.py"


rule domains:
    input:
        transcripts=f"{OUT}/reference/transcripts.parquet",
        proteins=f"{OUT}/features/proteins.parquet",
        domains=optional("features.domains"),
        searched=f"{OUT}/features/hmm_domains.parquet" if config["features"]["hmm"] else [],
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


rule embeddings:
    input:
        proteins=f"{OUT}/features/proteins.parquet",
    output:
        embeddings=f"{OUT}/features/embeddings.parquet",
    log:
        f"{LOGS}/embeddings.log",
    benchmark:
        f"{TIMES}/embeddings.tsv"
    conda:
        "../../envs/esm.yaml"
    threads: 8
    resources:
        mem_mb=scaled(6000, 100),
        runtime=scaled(60, 30),
    params:
        code=code("embeddings"),
        model=config["features"]["esm"]["model"],
        cache=config["features"]["esm"]["cache"],
    script:
        "../../scripts/embeddings.py"
