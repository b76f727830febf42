"""These are the webhooks' defaults and checks. They are pure: what they need to know of the cluster is passed in."""
