"""The AppWrapper loop. It observes, calls `lifecycle.machine.decide`, and carries out the plan."""
