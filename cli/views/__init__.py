"""How the analyses are shown, as text or JSON."""
