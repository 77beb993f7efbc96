description: Quantifying reads.
type: object
additionalProperties: false
properties:
  strand:
    description: "The strand of the mRNA that first mates are on: `reverse` (dUTP, TruSeq Stranded), `forward` or `unstranded`. `auto` finds it for each sample."
    enum: [auto, unstranded, forward, reverse]
    default: auto
  fragment_length:
    description: The mean fragment length of single-end libraries. That of paired ones is learnt from the reads.
    type: integer
    minimum: 30
    maximum: 600
    default: 200
  fragment_length_sd:
    description: The standard deviation of that length.
    type: integer
    minimum: 1
    maximum: 200
    default: 80
  threads:
    description: Cores for each sample. Many small samples finish sooner with 1.
    type: integer
    minimum: 1
    default: 8
