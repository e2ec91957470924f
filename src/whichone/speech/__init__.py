"""Audio to N-best transcripts; text to audio."""
