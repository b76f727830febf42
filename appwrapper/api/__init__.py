"""The v1beta2 vocabulary. Imports nothing from the other packages."""
