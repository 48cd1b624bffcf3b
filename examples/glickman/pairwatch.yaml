# Scenarios A to F of Glickman (2008), Section 3. Each file is an event of its own.
system: knockout
