"""Our own side of Kueue's job interface, and the slack queue. Pure."""
