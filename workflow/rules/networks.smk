NETWORK_FILES = expand(f"{OUT}/networks/{{study}}.npz", study=STUDIES)


rule networks:
    input:
        NETWORK_FILES,
        f"{OUT}/isoforms.tsv",
        f"{OUT}/networks/summary.tsv",


rule network:
    input:
        expression=f"{OUT}/expression/studies/{{study}}.parquet",
    output:
        network=f"{OUT}/networks/{{study}}.npz",
        summary=f"{OUT}/networks/{{study}}.json",
    log:
        f"{LOGS}/network/{{study}}.log",
    benchmark:
        f"{TIMES}/network/{{study}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1  # the eigenvectors' rounding would otherwise depend on the core count
    resources:
        mem_mb=scaled(3000, 10),
        runtime=scaled(20, 0.5),
    params:
        code=code("network"),
        study=lambda wildcards: STUDIES[wildcards.study],
        settings=config["networks"],
    script:
        "../../scripts/network.py"


rule networks_summary:
    input:
        summaries=expand(f"{OUT}/networks/{{study}}.json", study=STUDIES),
    output:
        summary=f"{OUT}/networks/summary.tsv",
    log:
        f"{LOGS}/networks_summary.log",
    benchmark:
        f"{TIMES}/networks_summary.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        code=code("networks_summary"),
    script:
        "../../scripts/networks_summary.py"


rule edges:
    input:
        expand(f"{OUT}/networks/{{study}}.edges.tsv.gz", study=STUDIES),


rule network_edges:
    input:
        network=f"{OUT}/networks/{{study}}.npz",
        isoforms=f"{OUT}/reference/isoforms.parquet",
    output:
        edges=f"{OUT}/networks/{{study}}.edges.tsv.gz",
    log:
        f"{LOGS}/network_edges/{{study}}.log",
    benchmark:
        f"{TIMES}/network_edges/{{study}}.tsv"
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1500, 200),
        runtime=scaled(20, 5),
    params:
        code=code("network_edges"),
    script:
        "../../scripts/network_edges.py"
