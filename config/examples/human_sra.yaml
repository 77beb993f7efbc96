# Three public human studies from SRA, against the current RefSeq. ENA lists each study's runs.
name: human_sra
samples: config/examples/human_sra.tsv
quantifier: salmon
reference:
  refseq: human
go:
  ontology: https://purl.obolibrary.org/obo/go/go-basic.obo
  annotations: https://ftp.ncbi.nlm.nih.gov/gene/DATA/gene2go.gz
features:
  hmm: https://ftp.ebi.ac.uk/pub/databases/Pfam/releases/Pfam37.0/Pfam-A.hmm.gz
analysis:
  case_genes: [TP53, BCL2L1, CFLAR, DNAJA3]
