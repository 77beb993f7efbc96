# Aligners and the SRA toolkit. This file has never been solved; docs/reads.md says what has been run.
channels:
  - conda-forge
  - bioconda
dependencies:
  - python=3.11
  - numpy=2.4.6
  - pandas=3.0.6
  - python-isal=1.8.0
  - pyyaml=6.0.3
  - threadpoolctl=3.7.0
  - xopen=2.1.0
  - bowtie2=2.5.4
  - express=1.5.1
  - salmon=1.10.3
  - sra-tools=3.2.1
