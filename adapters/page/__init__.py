"""The page on the hall's wall: one self-contained HTML file for an event, and an index."""
