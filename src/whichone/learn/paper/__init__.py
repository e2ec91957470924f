"""Sections 4 and 5 of the Scusi? paper: learning its eight weights, and its two experiments."""
