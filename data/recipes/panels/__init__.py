"""Renders wayfinding signs in rooms, with the truth about each. See ../signs/README.md."""
