"""Isoform expression per study, and its co-expression networks."""
