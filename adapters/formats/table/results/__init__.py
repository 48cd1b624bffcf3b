"""Tables of results: a line for each game."""
