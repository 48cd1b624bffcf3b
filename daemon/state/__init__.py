"""What is stored about an event between runs."""
