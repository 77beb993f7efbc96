"""From a reference transcriptome to genes and their protein isoforms."""
