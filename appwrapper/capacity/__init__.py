"""Nodes on demand: an admission check that buys a queued job's machines."""
