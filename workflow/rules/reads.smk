include: "reads_inputs.smk"


# It has no `code` param: an edit of the library must not fetch anything again.
rule prefetch:
    output:
        temp(directory(f"{SRA_FOLDER}/{{accession}}")),
    log:
        f"{LOGS}/prefetch/{{accession}}.log",
    benchmark:
        f"{TIMES}/prefetch/{{accession}}.tsv"
    wildcard_constraints:
        accession=RUN_ACCESSION,
    conda:
        "../../envs/reads.yaml"
    threads: 1
    resources:
        downloads=1,
        mem_mb=scaled(1000),
        runtime=scaled(240),
    script:
        "../../scripts/prefetch.py"


# Later steps go first, so that reads are used and deleted before more are fetched.
rule fasterq_dump:
    input:
        archive=sra_source,
    output:
        temp(directory(f"{FASTQ_FOLDER}/{{run}}")),
    log:
        f"{LOGS}/fasterq_dump/{{run}}.log",
    benchmark:
        f"{TIMES}/fasterq_dump/{{run}}.tsv"
    wildcard_constraints:
        run=KEY_PATTERN,
    priority: 1
    conda:
        "../../envs/reads.yaml"
    threads: 4
    resources:
        mem_mb=scaled(2000),
        runtime=scaled_by(["archive"], 10, 0.02),
    params:
        code=code("fasterq_dump"),
        run=sra_run,
    script:
        "../../scripts/fasterq_dump.py"


rule index:
    input:
        targets=f"{OUT}/reference/targets.fa",
    output:
        directory(f"{OUT}/reads/_index"),
    log:
        f"{LOGS}/index.log",
    benchmark:
        f"{TIMES}/index.tsv"
    priority: 2
    conda:
        "../../envs/reads.yaml"
    threads: 4
    resources:
        mem_mb=scaled(1000, 15),
        runtime=scaled(10, 0.2),
    params:
        code=code("index"),
        quantifier=config["quantifier"],
    script:
        "../../scripts/index.py"


rule quantify:
    input:
        unpack(sample_reads),
        aligner_index=f"{OUT}/reads/_index",
    output:
        abundance=f"{OUT}/reads/{{sample}}/abundance.tsv",
        stats=f"{OUT}/reads/{{sample}}/stats.json",
        scratch=temp(directory(f"{OUT}/reads/{{sample}}/scratch")),
    log:
        f"{LOGS}/quantify/{{sample}}.log",
    benchmark:
        f"{TIMES}/quantify/{{sample}}.tsv"
    priority: 2
    conda:
        "../../envs/reads.yaml"
    threads: config["reads"]["threads"]
    resources:
        mem_mb=scaled_by(["aligner_index"], 1500, 8),
        runtime=scaled_by(["first", "second", "single", "dumped"], 15, 0.05),
    params:
        code=code("quantify"),
        quantifier=config["quantifier"],
        protocol={key: value for key, value in config["reads"].items() if key != "threads"},
    script:
        "../../scripts/quantify.py"
