"""Nodes on demand: which machines to buy, hand over and release. Pure."""
