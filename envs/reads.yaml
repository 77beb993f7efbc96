# Aligners and the SRA toolkit. These versions are in bioconda, but this file has never been solved.
channels:
  - conda-forge
  - bioconda
dependencies:
  - python=3.11
  - bowtie2=2.5.4
  - express=1.5.1
  - salmon=1.10.3
  - sra-tools=3.2.1
