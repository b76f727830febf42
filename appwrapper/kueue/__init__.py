"""All that parses, builds or writes Kueue's objects."""
