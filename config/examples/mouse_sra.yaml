# A public study of mouse brain from SRA, against the current RefSeq. Add studies: each gives iMILP a network.
name: mouse_sra
samples: config/examples/mouse_sra.tsv
quantifier: salmon
reference:
  refseq: mouse
go:
  ontology: https://purl.obolibrary.org/obo/go/go-basic.obo
  annotations: https://ftp.ncbi.nlm.nih.gov/gene/DATA/gene2go.gz
features:
  hmm: https://ftp.ebi.ac.uk/pub/databases/Pfam/releases/Pfam37.0/Pfam-A.hmm.gz
analysis:
  case_genes: [Trp53, Bcl2l1, Cflar, Dnaja3]
