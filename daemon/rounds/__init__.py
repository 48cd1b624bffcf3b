"""Drafts, locks and repairs."""
