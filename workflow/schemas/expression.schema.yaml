description: Which samples are kept, and how expression becomes features.
type: object
additionalProperties: false
properties:
  min_aligned:
    description: A sample with fewer aligned fragments is left out.
    type: integer
    minimum: 0
    default: 100
  min_alignment_rate:
    description: >-
      A sample with a smaller share of its fragments aligned is left out. The IsoResolve paper used 0.7 for its
      Dataset A and 0.5 for Dataset B.
    type: number
    minimum: 0
    maximum: 1
    default: 0.01
  min_fragments:
    description: >-
      A sample with fewer sequenced fragments (reads, or pairs) is left out. The IsoResolve paper used 50000000 for
      its Dataset A and 10000000 for Dataset B.
    type: integer
    minimum: 0
    default: 0
  ena:
    description: The ENA service that lists the runs of a study, project, sample or experiment accession.
    type: string
    pattern: ^https?://
    default: https://www.ebi.ac.uk/ena/portal/api/filereport
  features:
    description: The IsoResolve paper's preparation of expression features. All of it is off by default.
    type: object
    additionalProperties: false
    properties:
      detected_share:
        description: An isoform detected in a smaller share of samples counts as silent. The paper used 0.5.
        type: number
        minimum: 0
        maximum: 1
        default: 0
      detected_above:
        description: An isoform is detected where its TPM or FPKM is above this. The paper used 1 for GTEx.
        type: number
        minimum: 0
        default: 0
      detected_in:
        description: >-
          Where that share must be reached: over all samples (the paper's Dataset B), or within any one study
          (its Dataset C, GTEx).
        enum: [all_samples, any_study]
        default: all_samples
      pca_variance:
        description: >-
          Replace each study's samples by the principal components that hold this share of its variance. The paper
          used 0.9 for GTEx.
        type: number
        exclusiveMinimum: 0
        maximum: 1
