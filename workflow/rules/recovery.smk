from snakemake.io import is_flagged
from snakemake.persistence import RECORD_FORMAT_VERSION

from isofunc.recovery import flag_lost_outputs, start_run

if workflow.is_main_process:
    start_run(config["name"])
    temporary = [output for step in workflow.rules for output in step.output if is_flagged(output, "temp")]
    flag_lost_outputs(
        OUT, lambda path: any(output.match(path) for output in temporary), RECORD_FORMAT_VERSION
    )
