"""The page on the hall's wall: one self-contained HTML file for an event, and an index."""

GENERATOR_TAG = b'<meta name="generator" content="pairwatch">'  # by which our pages are known
