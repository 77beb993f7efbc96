from isofunc.downloads import FOLDER as DOWNLOADS
from isofunc.downloads import download_path

# Every rule that fetches asks for one of these.
if "downloads" not in workflow.global_resources.keys():
    workflow.register_resource("downloads", config["downloads"]["at_once"])


resource_scopes:
    downloads="global",


# It has no `code` param: an edit of the library must not fetch anything again.
rule download:
    output:
        f"{DOWNLOADS}/{{source}}/{{file}}",
    log:
        f"{LOGS}/download/{{source}}/{{file}}.log",
    benchmark:
        f"{TIMES}/download/{{source}}/{{file}}.tsv"
    wildcard_constraints:
        source=r"_(https?|ftp)\+3A.+",
        file=r"[^/]+",
    conda:
        "../../envs/python.yaml"
    threads: 1
    resources:
        downloads=1,
        mem_mb=scaled(500),
        runtime=scaled(240),
    script:
        "../../scripts/download.py"
