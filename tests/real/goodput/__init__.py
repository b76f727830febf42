"""A benchmark of how much the sample training gets done under a seeded schedule of faults, on real nodes."""
