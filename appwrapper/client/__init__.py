"""This package is the Python client on which the commands that need a cluster are built. It is internal."""
