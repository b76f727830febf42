"""Our annotations, on the AppWrapper and on its components."""

from collections.abc import Mapping

from appwrapper.api import names
from appwrapper.api.policy import CAPPED, COMPONENT_SETTINGS, SETTINGS, Policy, Setting
from appwrapper.formats.durations import format_duration
from appwrapper.formats.problems import Findings, Problem
from appwrapper.formats.text import suggestion
from appwrapper.formats.trees import Json


def check_settings(annotations: Json, defaults: Policy) -> Findings:
    return _check(annotations, "metadata.annotations", SETTINGS, defaults)


def check_component_settings(annotations: Json) -> Findings:
    return _check(annotations, "annotations", COMPONENT_SETTINGS, Policy())


def misplaced_settings(annotations: Json, where: str) -> list[Problem]:
    """In a template, where nothing reads them."""
    return _check(annotations, where, {}, Policy()).warnings


def _check(annotations: Json, where: str, known: Mapping[str, Setting], defaults: Policy) -> Findings:
    findings = Findings()
    for key, text in annotations.items():
        prefix, _, name = key.rpartition("/")
        field = f"{where}[{key}]"
        if f"{prefix}/" != names.ANNOTATION_PREFIX:
            if name in known and (not prefix or "codeflare" in prefix or "appwrapper" in prefix):
                findings.warnings.append(Problem(field, f"is ignored; its prefix must be {names.ANNOTATION_PREFIX}"))
        elif name not in known:
            findings.warnings.append(Problem(field, _why_ignored(name, known)))
        else:
            try:
                remark = _remark(known[name].field, known[name].parse(str(text)), defaults)
            except ValueError as error:
                findings.problems.append(Problem(field, str(error)))
            else:
                findings.warnings += [Problem(field, remark)] if remark else []
    return findings


def _why_ignored(name: str, known: Mapping[str, Setting]) -> str:
    if name in SETTINGS:
        return "is ignored here; move it to the AppWrapper's metadata.annotations"
    if name in COMPONENT_SETTINGS:
        return "is ignored here; move it to spec.components[].annotations, beside the template"
    return f"is not a known setting, and is ignored{suggestion(name, known or [*SETTINGS, *COMPONENT_SETTINGS])}"


def _remark(field: str, value: object, defaults: Policy) -> str:
    """Raises ValueError for a value that parses but makes no sense."""
    if not isinstance(value, float):
        return ""
    if value < 0:
        raise ValueError('must not be negative; "0s" means no wait')
    limit = defaults.ceiling if field in CAPPED else defaults.success_ttl if field == "success_ttl" else value
    return f"is above the cluster's ceiling, so {format_duration(limit)} applies" if value > limit else ""
