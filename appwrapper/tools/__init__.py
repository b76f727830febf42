"""What the commands other than `run` are made of. The operator imports none of it."""
