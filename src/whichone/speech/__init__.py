"""Audio to N-best transcripts."""
