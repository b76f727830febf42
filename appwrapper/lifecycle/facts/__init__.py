"""Pods, components and nodes, parsed into the records that a decision reads."""
