"""MCAD's manifests."""

from tests.manifests import job, typed


def item(template, declared=(), **fields):
    """`declared` has a (replicas, requests) pair for each of its custompodresources."""
    demand = [{"replicas": replicas, "requests": requests} for replicas, requests in declared]
    return {"generictemplate": template, **({"custompodresources": demand} if demand else {}), **fields}


def old_wrapper(*items, name="aw", labels=None, **spec):
    raw = typed("workload.codeflare.dev/v1beta1", "AppWrapper", name)
    raw["metadata"]["labels"] = labels or {}
    spec = {"schedulingSpec": {"minAvailable": 1}, **spec}
    return {**raw, "spec": {"resources": {"GenericItems": list(items or [item(job(name))])}, **spec}}


def subtree(parent, tree="quota", hard=(), **children):
    """Each child has its quota."""
    nodes = [
        {"name": name, "quotas": {"hardLimit": name in hard, "requests": quota}} for name, quota in children.items()
    ]
    raw = typed("quota.codeflare.dev/v1alpha1", "QuotaSubtree", "any", spec={"parent": parent, "children": nodes})
    raw["metadata"]["labels"] = {"tree": tree}
    return raw


def amounts(cpu, memory, gpus):
    return {"cpu": f"{cpu}m", "memory": f"{memory}Mi", "nvidia.com/gpu": gpus}


def medal_tree(tree="quota"):
    """With the figures of MCAD's own tests. The children promise more than the root has."""
    leaves = {"gold": amounts(1075, 450, 8), "silver": amounts(1075, 400, 8), "bronze": amounts(900, 300, 8)}
    return [
        subtree("", tree, root=amounts(1075, 1045, 16)),
        subtree("root", tree, hard=["bronze"], **leaves, default=amounts(0, 0, 0)),
    ]
