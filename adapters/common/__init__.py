"""What two or more formats share."""
