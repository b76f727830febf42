"""What is wrong with an attempt, and whose fault that is. Start at `trouble.find_trouble`."""
