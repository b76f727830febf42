"""The reads and writes of Kueue's objects."""
