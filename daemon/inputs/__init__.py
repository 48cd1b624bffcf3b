"""Notice the folder's files, wait until they are complete, and sort them into events."""
