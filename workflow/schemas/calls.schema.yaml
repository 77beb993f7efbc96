description: From scores to calls.
type: object
additionalProperties: false
properties:
  probability:
    description: The least calibrated probability of a de novo call.
    type: number
    minimum: 0.05
    maximum: 1
    default: 0.5
