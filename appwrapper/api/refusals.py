"""This module tells a create that is refused for the object's own fault from one that is refused for now."""

import re

_OBJECTS_OWN_FAULT = (400, 405, 413, 422)  # Malformed, of a kind that cannot be created, too large, or invalid.
_BY_WEBHOOK = "admission webhook "
_BY_POLICY = "ValidatingAdmissionPolicy "
# Kubernetes' form for a mistake in one field. "Forbidden" and "Not found" are left out, as they depend on the cluster.
_FIELD_ERROR = re.compile(r"[\w\]]: (Invalid value|Required value|Unsupported value|Duplicate value|Too long|Too many)")
# A mutating webhook is called before the schema is checked, so it is the first to meet a value of the wrong type.
_WRONG_TYPE = "json: cannot unmarshal "
_ABOUT_ANOTHER_OBJECT = re.compile(r"not found|not exist|already exists", re.IGNORECASE)


def is_by_webhook(message: str) -> bool:
    """Says whether a refusal comes from an admission webhook, and not from the API server itself."""
    return message.startswith(_BY_WEBHOOK)


def is_never_valid(code: int, message: str) -> bool:
    """Says whether a create that was refused with this HTTP code and message would be refused at any other time.

    A webhook can deny for any reason, such as a quota or the hour, so its denial counts only if it names a field's
    mistake, and does not turn on whether another object exists. An administrator's admission policy answers with 422
    too, but it may be lifted.
    """
    if _BY_POLICY in message:
        return False
    if not is_by_webhook(message):
        return code in _OBJECTS_OWN_FAULT
    reason = message.partition(": ")[2]
    if _ABOUT_ANOTHER_OBJECT.search(reason):
        return False
    return code == 422 or _WRONG_TYPE in reason or bool(_FIELD_ERROR.search(reason))
