"""Telling a job's owner where it stands."""
