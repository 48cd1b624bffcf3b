"""One module for each command. Each imports its machinery only when it runs."""
