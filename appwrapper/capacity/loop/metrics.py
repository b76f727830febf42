"""The metrics of nodes on demand. Their names and labels are public."""

from prometheus_client import Counter, Gauge

NODES = Gauge("appwrapper_nodes", "Nodes on demand, on the leader.", ["supply", "group", "state"])
NODE_EVENTS = Counter("appwrapper_node_events", "Events about nodes on demand.", ["supply", "reason"])
SUPPLY_ACTIVE = Gauge("appwrapper_node_supply_active", "A NodeSupply's condition Active, on the leader.", ["supply"])
