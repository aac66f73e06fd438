"""Trains the four networks that read signs. See README.md."""
