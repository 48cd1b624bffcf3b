"""FIDE's pairing systems and tie-breaks. Only this package touches gacrux and py4swiss."""
