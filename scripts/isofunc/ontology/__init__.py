"""From the Gene Ontology and gene annotations to labels."""
