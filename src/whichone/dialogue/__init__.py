"""From ranked things to what the system does next."""
