"""This loop observes each NodeSupply and carries out its plan. Start at `service.NodesOnDemand`."""
