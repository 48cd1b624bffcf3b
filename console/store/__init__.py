"""What the console saves in the folder, and the history of it."""
