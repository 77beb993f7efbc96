description: Nested cross-validation.
type: object
additionalProperties: false
properties:
  folds:
    description: Outer folds. The inner folds are the other outer folds.
    type: integer
    minimum: 3
    maximum: 10
    default: 5
  repeats:
    description: How often the genes are partitioned anew. Metrics are averaged; the calls come from the first.
    type: integer
    minimum: 1
    maximum: 100
    default: 1
  splits:
    description: Partition single `genes`, whole groups of `paralogs`, or both. The calls come from the first listed.
    type: array
    items:
      enum: [genes, paralogs]
    minItems: 1
    uniqueItems: true
    default: [genes]
  paralogs:
    description: A table of `gene_id` and `group`, needed by the `paralogs` split. An unlisted gene stands alone.
    type: string
  isoform_annotations:
    description: A table of `transcript_id`, `term` and `has_function`, to test whether the right isoform is picked. It is never trained on.
    type: string
