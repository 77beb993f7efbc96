description: The fusion method.
type: object
additionalProperties: false
properties:
  isoform_labels:
    description: Isoform labels of your own to train on, as a table of `transcript_id`, `term` and `has_function`.
    type: string
