"""This package is the scale benchmark. Like the sandbox, it is not part of the controller."""
