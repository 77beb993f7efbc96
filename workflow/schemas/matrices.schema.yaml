description: Studies that are already quantified, with transcripts in rows and samples in columns.
type: array
default: []
items:
  type: object
  additionalProperties: false
  required: [study, path]
  properties:
    study:
      description: The study's name.
      type: string
      pattern: \S
    path:
      description: The matrix, as TSV, CSV or GCT.
      type: string
      minLength: 1
    unit:
      description: >-
        With `auto`, a matrix that looks like read counts is refused. Set `tpm` or `fpkm` to vouch for one that only
        looks so, such as TPM rounded to whole numbers.
      enum: [auto, tpm, fpkm]
      default: auto
    scale:
      description: >-
        With `auto`, a matrix that looks log-scaled is refused. Name the logarithm to have it undone, or set `linear`
        to vouch for small values.
      enum: [auto, linear, log2, ln, log10]
      default: auto
    pseudocount:
      description: What was added before the logarithm was taken.
      type: number
      minimum: 0
      default: 1
    split:
      description: >-
        Make a study of each group of samples, such as each tissue of GTEx. It is named `<study>: <group>`. The
        matrix and the table must be local files.
      type: object
      additionalProperties: false
      required: [table, sample, by]
      properties:
        table:
          description: A table with a row for each sample.
          type: string
        sample:
          description: Its column of sample names (`SAMPID` in GTEx).
          type: string
        by:
          description: Its column of groups (`SMTS` or `SMTSD` in GTEx). An empty cell leaves the sample out.
          type: string
