"""The two ways to a cluster, in order of preference.

Each is a module with `obstacle()`, `running(site)`, `command_prefix()` and a class `Node`.
"""

from tests.real.cluster import kind, namespaces

WAYS = {"kind": kind, "namespaces": namespaces}
