"""InstaScale's label, and the node affinity that went with it."""

from appwrapper.api import names
from appwrapper.formats.text import quoted
from appwrapper.formats.trees import Json, mapping_at, mappings_at, text_at
from appwrapper.tools.mcad.items import Item
from appwrapper.tools.mcad.report import Reading

_FIELD = f"metadata.labels[{names.INSTANCES_LABEL}]"
_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


def carry_instances(reading: Reading, items: list[Item], labels: Json) -> None:
    """Reorders the types in InstaScale's label, and removes the node affinity that went with it.

    InstaScale gave entry j of item i the type at i + j. We give pod set k the type at k.
    """
    given = text_at(labels, names.INSTANCES_LABEL)
    if not given:
        return
    types = dict(enumerate(given.split("_")))
    by_pod_set = []
    for item in items:
        for entry in range(len(item.pods)):
            if item.position is not None and entry < len(item.declared):
                by_pod_set.append(types.get(item.position + entry, ""))
            else:
                by_pod_set.append("")
    # Without declared demand InstaScale bought nothing, so the label can only mean what it now means.
    wanted = "_".join(by_pod_set).rstrip("_") if any(each.declared for each in items) else given
    if wanted.startswith("_") or len(wanted) > 63:
        reading.lose(_FIELD, "its types cannot be put in the order of the pod sets; check which pods get which")
    elif wanted != given:
        labels[names.INSTANCES_LABEL] = wanted
        reading.note(_FIELD, f"is now {quoted(wanted)}: one type for each pod set, in their order")
    reading.note(_FIELD, "is kept; it takes effect in a queue that has nodes on demand")
    name = text_at(reading.raw, "metadata", "name")
    for item in items:
        specs = [mapping_at(item.template, "spec"), *(spec for _, spec in item.pods)]  # Samples had it in the Job's.
        removed = [_remove_affinity(spec, name) for spec in specs]
        if any(removed):
            reading.note(item.path, f"its affinity for nodes labelled {name} is removed; no node gets that label now")


def _remove_affinity(spec: Json, name: str) -> bool:
    """Removes the requirement for nodes labelled with the job's name, and says whether there was one."""
    affinity = mapping_at(spec, "affinity")
    own = {"key": name, "operator": "In", "values": [name]}
    terms = mappings_at(affinity, "nodeAffinity", _REQUIRED, "nodeSelectorTerms")
    touched = [term for term in terms if own in mappings_at(term, "matchExpressions")]
    for term in touched:
        term["matchExpressions"] = [each for each in term["matchExpressions"] if each != own]
    if any(not any(term.values()) for term in touched):  # Terms are alternatives, and that one now allows any node.
        del affinity["nodeAffinity"][_REQUIRED]
        if not affinity["nodeAffinity"]:
            del affinity["nodeAffinity"]
        if not affinity:
            del spec["affinity"]
    return bool(touched)
