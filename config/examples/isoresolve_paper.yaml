# The settings of Li et al. 2021, with the sample and isoform filters of its Dataset B, on other data.
# For Dataset A's, use 50000000 fragments and a rate of 0.7. For Dataset C's, see gtex.yaml.
name: isoresolve_paper
samples: config/examples/human_sra.tsv
reference:
  refseq: human
go:
  ontology: https://purl.obolibrary.org/obo/go/go-basic.obo
  annotations: https://ftp.ncbi.nlm.nih.gov/gene/DATA/gene2go.gz
  min_genes: 10
  max_genes: 1000
methods: [isoresolve]
expression:
  min_fragments: 10000000
  min_alignment_rate: 0.5
  features:
    detected_share: 0.5
isoresolve:
  max_k: 20
  lambdas: [0.001, 0.01, 0.1, 1, 10, 100]
evaluation:
  folds: 5
  # The paper also splits by paralog group. Add `paralogs` here, and a table of groups as `evaluation.paralogs`.
  splits: [genes]
analysis:
  case_genes: [TP53, BCL2L1, CFLAR, DNAJA3]
