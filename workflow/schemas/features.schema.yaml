description: Protein evidence for the fusion method. All of it is optional.
type: object
additionalProperties: false
properties:
  domains:
    description: >-
      Domains, as a table of `transcript_id` and `domain` (and optionally `start` and `end`), or as
      InterProScan's TSV output.
    type: string
  hmm:
    description: Profile HMMs, such as `Pfam-A.hmm.gz`, to search the isoforms' proteins with.
    type: string
  hmm_evalue:
    description: The highest E-value of a domain, for profiles that have no gathering threshold of their own.
    type: number
    exclusiveMinimum: 0
    default: 1.0e-5
  proteins:
    description: >-
      A FASTA of proteins, named by transcript or isoform, or with Ensembl's or GENCODE's headers. They take the
      place of the reference's own.
    type: string
  esm:
    description: ESM-2 embeddings of the proteins. They need the `esm` extra, or `--sdm conda`.
    type: object
    additionalProperties: false
    properties:
      model:
        description: A model's name on the Hugging Face hub, such as `facebook/esm2_t6_8M_UR50D`, or its folder.
        type: string
      cache:
        description: The folder that keeps embeddings by model and sequence, across runs.
        type: string
        default: resources/esm
