"""Measuring and fitting models on corpora."""
