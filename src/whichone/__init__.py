"""Works out which thing a speaker means."""
