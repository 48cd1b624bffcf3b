"""Round robins: leagues, and the groups before a knockout."""
