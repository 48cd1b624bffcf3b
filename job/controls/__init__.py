"""The arbiter's rulings on particular entrants, from the settings or the entry list."""
