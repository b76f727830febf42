"""From the user's flags to each scenario's load and nodes."""

import math
from dataclasses import dataclass

from appwrapper.tools.bench.load import Load
from appwrapper.tools.bench.scenarios import Scenario, react


@dataclass(frozen=True)
class Sizing:
    """None leaves a number to the scenario."""

    nodes: int | None = None
    gpus_per_node: int = 0
    pods_per_node: int = 110
    appwrappers: int | None = None
    pods_per_appwrapper: int | None = None
    scale: float = 1

    def load(self, scenario: Scenario) -> Load:
        """The scale applies to the number of AppWrappers, or to the pods where there is only one."""
        count = self.appwrappers or scenario.load.appwrappers
        pods = 1 if scenario.play is react else self.pods_per_appwrapper or scenario.load.pods_per_appwrapper
        if count > 1:
            count = max(1, round(count * self.scale))
        else:
            pods = max(1, round(pods * self.scale))
        return Load(count, pods, gpus_per_pod=min(1, self.gpus_per_node))

    def nodes_for(self, scenario: Scenario) -> int:
        load, each_holds = self.load(scenario), min(self.pods_per_node, self.gpus_per_node or self.pods_per_node)
        return self.nodes or math.ceil((load.pods if scenario.fills_nodes else load.pods_per_appwrapper) / each_holds)
