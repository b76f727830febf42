"""The loop that observes each NodeSupply and carries out its plan."""
