# The settings of Li et al. 2014, on other data: three studies in place of its 29, and today's RefSeq and GO.
# They are less accurate than the defaults; docs/methods/imilp.md says why.
name: imilp_paper
samples: config/examples/human_sra.tsv
quantifier: express
reference:
  refseq: human
  curated_only: true
  align_to: cds
go:
  ontology: https://purl.obolibrary.org/obo/go/go-basic.obo
  annotations: https://ftp.ncbi.nlm.nih.gov/gene/DATA/gene2go.gz
  min_genes: 5
  max_genes: 1000
methods: [imilp]
imilp:
  balance: false
  epsilon: 0.01
  unlabelled_norm: 1
  max_iterations: 50
  selection_subset: all
  # The paper also chooses networks with `selection_operator: exact`, which is too slow for all terms.
  min_validation: 1
  de_novo_cut: 0.05
evaluation:
  folds: 5
  repeats: 10
analysis:
  case_genes: [TP53, BCL2L1, CFLAR, DNAJA3]
