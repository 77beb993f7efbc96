"""Time and memory of the workflow and its methods. `python -m benchmarks --help` lists them."""
