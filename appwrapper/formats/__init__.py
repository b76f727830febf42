"""This package reads and writes durations, quantities, YAML, JSON and schemas. It knows nothing of AppWrappers."""
