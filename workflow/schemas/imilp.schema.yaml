description: iMILP, label propagation on the co-expression networks.
type: object
additionalProperties: false
properties:
  balance:
    description: In every iteration, scale the negative bags so that they sum to as much as the positive ones. The paper does not, and its negatives then flood real networks.
    type: boolean
    default: true
  epsilon:
    description: An isoform in a positive bag of n is demoted unless its score exceeds `epsilon` / √n. The paper's is 0.01.
    type: number
    minimum: 0
    exclusiveMaximum: 1
    default: 0
  unlabelled_norm:
    description: The length to which the unlabelled bag is scaled before each diffusion. The paper's is 1, at which the scores drift away from the labels.
    type: number
    minimum: 0
    maximum: 1
    default: 0.2
  max_iterations:
    description: The most rounds of clamping and diffusion. The paper allows 50; more than the default takes longer and was no more accurate.
    type: integer
    minimum: 1
    maximum: 1000
    default: 3
  tolerance:
    description: A term stops early once a round changes its scores by at most this share of their length.
    type: number
    minimum: 0
    exclusiveMaximum: 1
    default: 0.01
  selection_subset:
    description: The negatives on which networks are chosen. `single` takes single-isoform genes only, like the positives. The paper's `all` rewards networks for telling isoform counts apart.
    enum: [single, all]
    default: single
  selection_operator:
    description: Choose networks with their leading eigenvectors (see `networks.rank`), or with the whole networks, which is far slower. Reported scores always use the whole networks.
    enum: [low_rank, exact]
    default: low_rank
  min_validation:
    description: A term with fewer validation positives or negatives than this uses all networks, since a choice would follow noise. The paper chooses for every term, as 1 does.
    type: integer
    minimum: 1
    default: 10
  de_novo_cut:
    description: Make de novo calls by the paper's rule, in place of the calibrated probability. An isoform is called if it reaches this score in the normalised unlabelled bag. The paper's is 0.05.
    type: number
    exclusiveMinimum: 0
    maximum: 1
  cache_mb:
    description: Memory per job for the networks' weights, at 2 bytes per squared node. Networks beyond it are rebuilt on each use, with the same results.
    type: integer
    minimum: 0
    default: 2000
