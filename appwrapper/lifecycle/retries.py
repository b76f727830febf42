"""Where trouble becomes a retry, a free restart or the end."""

from dataclasses import replace

from appwrapper.api.status import ConditionType, Phase
from appwrapper.formats.text import counted, printable
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.health.trouble import Trouble
from appwrapper.lifecycle.phases.teardown import begin_deletion
from appwrapper.lifecycle.phases.transitions import delay_deletion, record_attempt


def end_attempt(draft: Draft, trouble: Trouble) -> None:
    """Resets while the budget for that kind of trouble lasts, and otherwise fails."""
    status, policy, phase = draft.status, draft.policy, Phase.FAILED
    if not trouble.retryable:
        outcome = "this is not retried"
    elif trouble.is_disruption and status.disruptions < policy.disruption_limit:
        phase, draft.status = Phase.RESETTING, replace(status, disruptions=status.disruptions + 1)
        outcome = f"no retry is spent (disruption {status.disruptions + 1} of {policy.disruption_limit})"
    elif trouble.is_disruption:
        outcome = f"the limit of {counted(policy.disruption_limit, 'disruption')} is reached"
    elif status.retries < policy.retry_limit:
        phase, draft.status = Phase.RESETTING, replace(status, retries=status.retries + 1)
        outcome = f"retry {status.retries + 1} of {policy.retry_limit} follows"
    else:
        outcome = f"no retry is left ({status.retries} of {policy.retry_limit} spent)"
    record_attempt(draft, trouble.reason, trouble.message, trouble.pod, spent=draft.status.retries > status.retries)
    message = f"{printable(trouble.message, 900)}; {outcome}"
    draft.status = replace(draft.status, phase=phase)
    draft.report(trouble.reason, f"{phase}: {message}", warning=True)
    draft.set(ConditionType.UNHEALTHY, True, trouble.reason, message)
    draft.set(ConditionType.PODS_READY, False, phase, "The attempt has ended")
    draft.count_pods(0)
    if phase is Phase.RESETTING:
        begin_deletion(draft)
    elif draft.status.deployed:
        delay_deletion(draft)
