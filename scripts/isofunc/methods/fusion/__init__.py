"""Fusion: expression, domains and sequences, learned for all terms together."""
