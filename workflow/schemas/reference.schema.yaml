description: >-
  The transcripts, their genes and their sequences. Give `refseq`, or `genbank`, or `transcripts`, or `fasta`
  (alone, or with `transcripts` or `annotation`).
type: object
additionalProperties: false
properties:
  refseq:
    description: Fetch the current RefSeq release of this species, once, into `resources/refseq/`.
    enum: [human, mouse]
  refseq_url:
    description: Where `refseq` fetches from. Change it for a mirror.
    type: string
    default: https://ftp.ncbi.nlm.nih.gov/refseq
  genbank:
    description: RefSeq RNA records in GenBank format, as one file or a list.
    type: array
    items:
      type: string
  fasta:
    description: >-
      Transcript sequences, whole or coding only, as one file or a list. GENCODE, Ensembl and NCBI Datasets
      headers name their genes; any other FASTA needs `transcripts` or `annotation`.
    type: array
    items:
      type: string
  transcripts:
    description: >-
      A table of `transcript_id` and `gene_id`, and optionally `isoform_id`, `symbol`, `entrez_id` and
      `aliases`. Only the transcripts that it lists become isoforms.
    type: string
  annotation:
    description: A GTF or GFF3 file with CDS features, which gives the genes and coding sequences.
    type: string
  curated_only:
    description: Of GenBank records, leave out RefSeq's predicted models (`XM_`, `XR_`), as the iMILP paper does.
    type: boolean
    default: true
  exclude_biotypes:
    description: Coding transcripts that do not become isoforms, where the reference gives their biotype.
    type: array
    items:
      type: string
    default: [nonsense_mediated_decay, non_stop_decay]
  align_to:
    description: >-
      Align reads to whole mRNAs and sum them by protein, or to coding sequences only, as the iMILP paper does.
    enum: [mrna, cds]
    default: mrna
