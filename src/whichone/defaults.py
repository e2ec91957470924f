"""Defaults that `--help` shows, and so must be had without importing NumPy."""

CONFIDENCE = 0.84  # the share that one thing needs, against its rivals, to be acted on
ITERATIONS = 150  # of the anytime search
