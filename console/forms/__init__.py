"""What the forms for settings and controls ask, check and save."""
