"""Nodes on demand at work: its watches, and carrying out its plans."""
