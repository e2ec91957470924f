"""Learning how people word turns."""
