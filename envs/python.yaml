# Every rule but those that handle reads or embed proteins.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - jinja2=3.1.6
  - joblib=1.6.0
  - markupsafe=3.0.4
  - matplotlib-base=3.11.2
  - numba=0.68.0
  - numpy=2.4.6
  - pandas=3.0.6
  - pyarrow=25.0.0
  - python-isal=1.8.0
  - pyyaml=6.0.3
  - scikit-learn=1.9.1
  - scipy=1.17.1
  - threadpoolctl=3.7.0
  - tqdm=4.70.1
  - xopen=2.1.0
  - pip
  - pip:
      - gb-io==0.4.0
      - pyhmmer==0.12.3
