description: Files that are given as URLs, and SRA runs.
type: object
additionalProperties: false
properties:
  at_once:
    description: How many downloads may run at once. `--resources downloads=N` overrides it.
    type: integer
    minimum: 1
    default: 3
