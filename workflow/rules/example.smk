from isofunc.example import settings as example_settings


rule simulate:
    """Write the built-in example."""
    output:
        **example_settings.files(example_settings.FOLDER),
        reads=example_settings.READS,
        matrices=[matrix["path"] for matrix in example_settings.matrices(example_settings.FOLDER)],
    log:
        f"{LOGS}/simulate.log",
    benchmark:
        f"{TIMES}/simulate.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(10),
    params:
        code=code("simulate"),
        folder=lambda wildcards, output: os.path.dirname(output.genbank),
    script:
        "../../scripts/simulate.py"
