"""Matchers: how well things fit what was said of them, each in [0, 1]."""

UNKNOWN = 0.15  # nothing is known either way; about the chance that a guess would be right
VIOLATED = 0.1  # below this, anyone would say that the words do not fit
MISMATCH = 0.003  # known not to fit
FLOOR = 0.01  # boxes and speakers are both rough, so geometry rules nothing out entirely
ABSENT = 0.05  # a relation to a landmark that the scene does not have
