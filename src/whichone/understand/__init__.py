"""Transcripts to parse trees, concept graphs and groundings."""
