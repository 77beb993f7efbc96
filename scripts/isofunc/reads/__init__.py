"""From sequencing reads to transcript abundances."""
