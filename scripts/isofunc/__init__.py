"""Predict which splice isoforms carry which Gene Ontology functions."""
