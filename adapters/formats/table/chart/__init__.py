"""Wall charts: a row for each entrant, with a cell for each round or opponent."""
