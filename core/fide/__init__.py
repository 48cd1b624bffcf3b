"""FIDE's pairing systems and tie-breaks. Nothing outside this package touches gacrux."""
