"""The webhooks' defaults and rules. Pure: what they need to know of the cluster is passed in."""
