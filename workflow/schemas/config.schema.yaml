$schema: https://json-schema.org/draft/2020-12/schema
description: The isofunc config.
type: object
additionalProperties: false
properties:
  name:
    description: The run's name, in up to 100 letters, digits, `_`, `-` and `.`, starting with a letter or digit. Everything goes to `results/<name>/`.
    type: string
    pattern: '^[A-Za-z0-9][A-Za-z0-9_.-]{0,99}(?![\s\S])'
    default: run
  example:
    description: Run on the built-in simulation, in place of your own inputs.
    type: boolean
    default: false
  samples:
    description: "The sample sheet: `study`, `sample`, then `sra`, or `fq1` and `fq2`, or `quant`."
    type: string
  matrices:
    $ref: matrices.schema.yaml
  reference:
    $ref: reference.schema.yaml
  go:
    $ref: go.schema.yaml
  methods:
    description: The methods to run.
    type: array
    items:
      enum: [imilp, isoresolve, fusion]
    minItems: 1
    uniqueItems: true
    default: [imilp, isoresolve, fusion]
  quantifier:
    description: bowtie2 piped into eXpress, or salmon.
    enum: [express, salmon]
    default: express
  seed:
    description: Seeds the folds and everything else that is drawn at random.
    type: integer
    minimum: 0
    default: 1
  block_size:
    description: Terms per job. Results do not depend on it.
    type: integer
    minimum: 1
    default: 1000
  features:
    $ref: features.schema.yaml
  downloads:
    $ref: downloads.schema.yaml
  reads:
    $ref: reads.schema.yaml
  expression:
    $ref: expression.schema.yaml
  networks:
    $ref: networks.schema.yaml
  imilp:
    $ref: imilp.schema.yaml
  isoresolve:
    $ref: isoresolve.schema.yaml
  fusion:
    $ref: fusion.schema.yaml
  evaluation:
    $ref: evaluation.schema.yaml
  calls:
    $ref: calls.schema.yaml
  analysis:
    $ref: analysis.schema.yaml
