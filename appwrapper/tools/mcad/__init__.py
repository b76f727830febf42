"""Converting MCAD's AppWrappers and quota trees."""
