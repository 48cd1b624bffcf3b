"""Ranking methods. Each is a function from an event and options to a table."""
