"""Results that are typed in the console, for an event with no host program."""
