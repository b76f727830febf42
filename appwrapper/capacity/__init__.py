"""Nodes on demand is a Kueue admission check that buys the machines that a queued job needs."""
