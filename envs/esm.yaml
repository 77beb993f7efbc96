# Protein embeddings, on the CPU.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy=2.4.6
  - pandas=3.0.6
  - pyarrow=25.0.0
  - python-isal=1.8.0
  - pytorch-cpu=2.13.0
  - threadpoolctl=3.7.0
  - tqdm=4.70.1
  - transformers=5.17.0
  - xopen=2.1.0
