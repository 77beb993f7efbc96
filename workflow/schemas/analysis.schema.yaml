description: The analyses of the calls.
type: object
additionalProperties: false
properties:
  case_genes:
    description: Genes of the case study, by symbol or id. If unset, those of TP53, BCL2L1, CFLAR and DNAJA3 that the reference has.
    type: array
    items:
      type: [string, integer]
  case_terms:
    description: Terms of the case study. The default is regulation of apoptosis and its two directions.
    type: array
    items:
      type: string
      pattern: "^GO:[0-9]{7}$"
    default: ["GO:0042981", "GO:0043065", "GO:0043066"]
  opposed_terms:
    description: Pairs of opposed terms, to find the genes whose isoforms split between them. The default is pro- and anti-apoptosis.
    type: array
    items:
      type: array
      items:
        type: string
        pattern: "^GO:[0-9]{7}$"
      minItems: 2
      maxItems: 2
      uniqueItems: true
    default: [["GO:0043065", "GO:0043066"]]
  tissue_study:
    description: The study whose samples are different tissues, for tissue specificity.
    type: [string, integer]
  tissues:
    description: A table of `sample` and `tissue`, if the tissue study has several samples of a tissue. Unlisted samples are left out.
    type: string
  switches:
    description: A table of `from_isoform` and `to_isoform`, to list the functions that each switch gains and loses.
    type: string
