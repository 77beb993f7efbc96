# GTEx v8, a study per tissue, prepared as the IsoResolve paper's Dataset C was (that used v6).
# Fetch these two into resources/ first, since the studies are read from them before any job starts:
#   https://storage.googleapis.com/adult-gtex/bulk-gex/v8/rna-seq/GTEx_Analysis_2017-06-05_v8_RSEMv1.3.0_transcript_tpm.gct.gz
#   https://storage.googleapis.com/adult-gtex/annotations/v8/metadata-files/GTEx_Analysis_v8_Annotations_SampleAttributesDS.txt
name: gtex
matrices:
  - study: GTEx
    path: resources/GTEx_Analysis_2017-06-05_v8_RSEMv1.3.0_transcript_tpm.gct.gz
    split:
      table: resources/GTEx_Analysis_v8_Annotations_SampleAttributesDS.txt
      sample: SAMPID
      by: SMTS
reference:
  fasta: https://ftp.ebi.ac.uk/pub/databases/gencode/Gencode_human/release_26/gencode.v26.pc_transcripts.fa.gz
go:
  ontology: https://purl.obolibrary.org/obo/go/go-basic.obo
  annotations: https://current.geneontology.org/annotations/gaf/HUMAN-uniprot.gaf.gz
features:
  hmm: https://ftp.ebi.ac.uk/pub/databases/Pfam/releases/Pfam37.0/Pfam-A.hmm.gz
expression:
  features:
    detected_share: 0.5
    detected_above: 1
    detected_in: any_study
    pca_variance: 0.9
analysis:
  case_genes: [TP53, BCL2L1, CFLAR, DNAJA3]
