"""Follows the things that are spoken of from one frame of a scene to the next.

No tracking library is used: `trackers` needs OpenCV and SciPy, and `norfair` SciPy and NumPy 1.
A conversation also has to know when a match is in doubt, and to store its tracks as JSON.
"""
