"""Durations, quantities, YAML, JSON and schemas. Nothing here knows what an AppWrapper is."""
