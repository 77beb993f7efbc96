description: The co-expression network of each study, which iMILP uses. The filter's defaults are the iMILP paper's.
type: object
additionalProperties: false
properties:
  min_samples:
    description: A study with fewer samples gives no network.
    type: integer
    minimum: 3
    default: 6
  min_cv:
    description: The least coefficient of variation (sample standard deviation over mean) of a node.
    type: number
    minimum: 0
    default: 0.3
  min_level:
    description: The FPKM or TPM that a node must reach in `min_level_samples` samples.
    type: number
    minimum: 0
    default: 10
  min_level_samples:
    description: In how many samples a node must reach `min_level`.
    type: integer
    minimum: 1
    default: 2
  min_weight:
    description: The least normalised correlation of an edge.
    type: number
    exclusiveMinimum: 0
    exclusiveMaximum: 1
    default: 0.5
  rank:
    description: Eigenvectors kept per network, for iMILP's choice of networks. Reported scores use the whole network.
    type: integer
    minimum: 1
    maximum: 512
    default: 64
