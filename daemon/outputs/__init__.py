"""What is written under `out/`."""
