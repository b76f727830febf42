"""These are the decisions about own Workloads and the slack queue. They are pure."""
