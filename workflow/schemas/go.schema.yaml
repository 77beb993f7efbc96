description: The Gene Ontology, the genes' annotations, and the terms to model.
type: object
additionalProperties: false
properties:
  ontology:
    description: The ontology in OBO format, such as `go-basic.obo`. A path or a URL.
    type: string
  annotations:
    description: A GAF (2.0 to 2.2) or NCBI's gene2go. A path or a URL.
    type: string
  terms:
    description: "`all`, a subset of the ontology such as `goslim_generic`, a file with one GO id a line, or a list of ids. A term that you list is modelled whatever its size, if it has 5 genes."
    type: [string, array]
    items:
      type: string
    minItems: 1
    minLength: 1
    default: all
  min_genes:
    description: The fewest genes that a term of `all` or of a subset may have. The iMILP paper uses 5.
    type: integer
    minimum: 2
    default: 10
  max_genes:
    description: The most genes that a term of `all` or of a subset may have.
    type: integer
    minimum: 2
    default: 1000
  exclude_evidence:
    description: Evidence codes whose annotations are dropped. For a species with few curated annotations, use `[ND]`.
    type: array
    items:
      type: string
      pattern: "^[A-Za-z]{2,3}$"
    default: [IEA, ND]
  join:
    description: What joins the annotations to the reference's genes, the file's `id`, `symbol` or `synonyms` column, or its id through `id_mapping`. `auto` takes the one that finds the most genes.
    enum: [auto, id, id_mapping, symbol, synonyms]
    default: auto
  id_mapping:
    description: UniProt's `idmapping_selected.tab` or `idmapping.dat` of your species, to join a GAF of UniProt accessions to Entrez or Ensembl gene ids. A path or a URL.
    type: string
  taxon:
    description: The NCBI taxon id of your species, such as 9606. Needed only for a GAF that mixes species.
    type: integer
    minimum: 1
  max_sibling_share:
    description: iMILP skips a term that shares more than this part of its genes with its sibling terms.
    type: number
    minimum: 0
    maximum: 1
    default: 0.95
  min_negatives:
    description: iMILP skips a term whose siblings give fewer negative genes than this.
    type: integer
    minimum: 1
    default: 5
