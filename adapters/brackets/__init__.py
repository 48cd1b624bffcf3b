"""Bracket formats: our own XML, Challonge and brackets-manager."""
