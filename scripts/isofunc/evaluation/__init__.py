"""Folds, metrics, calibration and calls, the same for every method."""
