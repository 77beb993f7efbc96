# As it stands, this runs the built-in example, which is simulated.
# For your own data, delete the next line, then fill in parts 1 to 3 and remove their `# `.
example: true

# Paths start from the folder in which you run. Any file may be gzipped, and reference and GO files may be URLs.
# config/README.md, in isofunc's sources, lists every key.

# name: my_run  # results go to results/my_run/

## 1. Expression: a sample sheet, matrices, or both.
## In the sheet, give `study` and `sample`, then `sra`, or `fq1` (and `fq2`), or `quant`.
# samples: samples.tsv
# matrices:
#   - study: my_study
#     path: tpm.tsv.gz  # transcripts in rows, samples in columns

## 2. The reference: keep one of these.
# reference:
#   refseq: human  # or mouse; fetched for you
#   fasta: transcripts.fa.gz  # GENCODE or Ensembl; any other needs `transcripts` or `annotation` too
#   transcripts: transcripts.tsv  # columns: transcript_id, gene_id

## 3. The Gene Ontology, and your species' annotations.
# go:
#   ontology: https://purl.obolibrary.org/obo/go/go-basic.obo
#   annotations: my_species.gaf.gz  # a GAF, or NCBI's gene2go
#   terms: goslim_generic  # or `all`, or a file of GO ids

## Optional. Protein domains make the predictions far more accurate.
# features:
#   domains: domains.tsv  # columns: transcript_id, domain; or InterProScan's TSV
# quantifier: salmon  # much faster than the default, bowtie2 with eXpress
