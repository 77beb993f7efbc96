include: "reference_inputs.smk"


# It has no `code` param: an edit of the library must not fetch anything again.
rule refseq:
    output:
        folder=directory(f"{REFSEQ_FOLDER}/{{species}}"),
    log:
        f"{LOGS}/refseq/{{species}}.log",
    benchmark:
        f"{TIMES}/refseq/{{species}}.tsv"
    wildcard_constraints:
        species="human|mouse",
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        downloads=1,
        mem_mb=scaled(500),
        runtime=scaled(240),
    params:
        url=config["reference"]["refseq_url"],
    script:
        "../../scripts/refseq.py"


rule reference:
    input:
        unpack(reference_files),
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
        mem_mb=scaled(4000 if config["reference"]["refseq"] else 2500, 10),
        runtime=scaled(10, 0.05),
    params:
        code=code("reference"),
        settings={key: config["reference"][key] for key in ("curated_only", "exclude_biotypes")},
    script:
        "../../scripts/reference.py"


rule targets:
    input:
        sequences=reference_sequences,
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
