"""Working on manifests without a cluster."""
