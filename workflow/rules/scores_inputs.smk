import json

METHODS = config["methods"]
LEAD = next(method for method in ("fusion", "isoresolve", "imilp") if method in METHODS)
# A round is one partition of the genes. The first also gives the final model and the calls.
ROUNDS = [
    f"{split}.{repeat}"
    for split in config["evaluation"]["splits"]
    for repeat in range(config["evaluation"]["repeats"])
]
FOLDS = f"{OUT}/evaluation/folds/{{split}}.{{repeat}}.tsv"
GENES_AND_LABELS = {"isoforms": f"{OUT}/reference/isoforms.parquet", "labels": f"{OUT}/labels/labels.npz"}


def fit_inputs(method):
    return {**GENES_AND_LABELS, "folds": FOLDS, "plan": f"{OUT}/fits/{method}/plan.json"}


def fit_task(wildcards):
    final = f"{wildcards.split}.{wildcards.repeat}" == ROUNDS[0]
    return {"block": int(wildcards.block), "seed": config["seed"], "final": final}


def blocks_of(method, rounds):
    """The folders of a method's blocks. How many there are is known once the terms are."""
    plan = json.loads(Path(checkpoints.plan.get(method=method).output[0]).read_text())
    blocks = range(plan[-1]["block"] + 1)
    return [f"{OUT}/fits/{method}/{round}/{block}" for round in rounds for block in blocks]


def final_blocks(wildcards):
    return blocks_of(wildcards.method, ROUNDS[:1])


def blocks_by_method(rounds):
    return {method: lambda wildcards, method=method: blocks_of(method, rounds) for method in METHODS}


def paralog_table(wildcards):
    return required("evaluation.paralogs")(wildcards) if wildcards.split == "paralogs" else []
