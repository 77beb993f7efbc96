include: "provenance_inputs.smk"


rule provenance:
    input:
        [f"{OUT}/provenance/{file}" for file in ("config.yaml", "inputs.tsv", "versions.tsv")],


rule record_config:
    output:
        f"{OUT}/provenance/config.yaml",
    log:
        f"{LOGS}/record_config.log",
    benchmark:
        f"{TIMES}/record_config.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        code=code("record_config"),
        config=config,
    script:
        "../../scripts/record_config.py"


rule record_inputs:
    input:
        lambda wildcards: list(input_files().values()),
    output:
        f"{OUT}/provenance/inputs.tsv",
    log:
        f"{LOGS}/record_inputs.log",
    benchmark:
        f"{TIMES}/record_inputs.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5, 0.0005),
    params:
        code=code("record_inputs"),
        files=lambda wildcards: input_files(),
    script:
        "../../scripts/record_inputs.py"


rule record_programs:
    input:
        # So that the record is made again with the alignments, and not without them.
        READ_COUNTS,
    output:
        f"{OUT}/provenance/programs.json",
    log:
        f"{LOGS}/record_programs.log",
    benchmark:
        f"{TIMES}/record_programs.tsv"
    conda:
        "../../envs/reads.yaml"
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        code=code("record_programs"),
        quantifier=config["quantifier"],
        sra=any(run.sra for sample in SAMPLES.values() for run in sample.runs),
    script:
        "../../scripts/record_programs.py"


rule record_versions:
    input:
        ontology=ONTOLOGY,
        programs=rules.record_programs.output if READ_COUNTS else [],
    output:
        f"{OUT}/provenance/versions.tsv",
    log:
        f"{LOGS}/record_versions.log",
    benchmark:
        f"{TIMES}/record_versions.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(5),
    params:
        code=code("record_versions"),
        snakemake=snakemake_version,
    script:
        "../../scripts/record_versions.py"


onstart:
    log_run(f"{OUT}/provenance/runs", config, sys.argv, snakemake_version)
