# One machine. To keep jobs within its memory, add `--resources mem_mb=16000` or your own figure.
cores: all
keep-going: true
show-failed-logs: true
