# Each job asks for memory and time by the size of its input, and for as much again on each retry.
executor: slurm
jobs: 100
# Small jobs fit any node and start soon. For large runs, raise it to 8.
max-threads: 2
local-cores: 1
retries: 2
keep-going: true
show-failed-logs: true
latency-wait: 60
# If your cluster has no default account or partition, name them:
# default-resources:
#   slurm_account: my_account
#   slurm_partition: my_partition
