"""The v1beta2 vocabulary: names, the resource, its status and its settings."""
