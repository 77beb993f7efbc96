description: IsoResolve.
type: object
additionalProperties: false
properties:
  max_k:
    description: The most latent components. Every number up to it is tried.
    type: integer
    minimum: 1
    maximum: 50
    default: 20
  lambdas:
    description: The penalties (λ) to try on the difference in variance between genes and isoforms.
    type: array
    items:
      type: number
      minimum: 0
      maximum: 1000000
    minItems: 1
    maxItems: 20
    default: [0.001, 0.01, 0.1, 1, 10, 100]
  validation_genes:
    description: Tuning compares all of a fold's positive genes with the negatives among this many of its genes.
    type: integer
    minimum: 10
    default: 500
  inherit_margin:
    description: An isoform inherits its gene's term if it scores within this many standard deviations of the gene's best isoform.
    type: number
    minimum: 0
    default: 1
