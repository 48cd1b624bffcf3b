"""Studies of events: simulation, odds and the comparison of rankings."""
