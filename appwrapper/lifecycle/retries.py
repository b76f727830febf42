"""Where a pod's failure becomes a retry. `health` finds the trouble, and this module decides what it costs."""

from dataclasses import replace

from appwrapper.api.attempts import OpenTrouble
from appwrapper.api.conditions import REQUEUING, ConditionType, Phase, Reason
from appwrapper.api.policy import Policy
from appwrapper.api.status import Status
from appwrapper.formats.durations import format_duration
from appwrapper.formats.text import counted, printable
from appwrapper.lifecycle.draft import Draft
from appwrapper.lifecycle.health.findings import Trouble
from appwrapper.lifecycle.phases.teardown import begin_deletion
from appwrapper.lifecycle.phases.transitions import add_to_history, delay_deletion, suspend


def end_attempt(draft: Draft, trouble: Trouble) -> None:
    """Ends the attempt: in Resetting while the budget for that kind of trouble lasts, and otherwise in Failed."""
    charged, outcome = _charge(draft.status, draft.policy, trouble)
    add_to_history(draft, trouble.reason, trouble.message, trouble.pod, spent=charged.retries > draft.status.retries)
    draft.status = replace(charged, attempts=draft.status.attempts)

    message = f"{printable(trouble.message, 900)}; {outcome}"
    started_at = draft.attempt.trouble.started_at if draft.attempt.trouble else int(draft.now)
    draft.record(replace(draft.attempt, trouble=OpenTrouble(trouble.reason, printable(message, 1000), started_at)))
    draft.report(trouble.reason, f"{charged.phase}: {message}", warning=True)
    draft.count_pods(0)
    draft.unset(ConditionType.OVER_QUOTA)
    if charged.phase is Phase.RESETTING:
        begin_deletion(draft)
    elif draft.status.deployed:
        delay_deletion(draft)


def interrupt_attempt(draft: Draft) -> None:
    """Ends the attempt because `suspend` is true.

    That costs nothing, unless Kueue has given up waiting for its pods. Such an eviction counts as a disruption, or a
    job that is never ready would be admitted and evicted for ever.
    """
    workload = draft.observed.workload
    if not workload or not workload.timed_out or draft.attempt.ready_at:
        suspend(draft)
        return
    message = _explain_timeout(draft)
    trouble = Trouble(Reason.INSUFFICIENT_PODS_READY, message)
    charged, outcome = _charge(draft.status, draft.policy, replace(trouble, reason=Reason.DISRUPTED))
    if charged.phase is Phase.FAILED:
        end_attempt(draft, replace(trouble, message=f"{message}; {outcome}", retryable=False))
    else:
        draft.status = replace(draft.status, disruptions=charged.disruptions)
        draft.report(trouble.reason, f"{message}; {outcome}", warning=True)
        suspend(draft, f"{message}; {outcome}")


def _explain_timeout(draft: Draft) -> str:
    """Says that Kueue's timeout ran out, what the job was waiting for, and whether that cut its warm-up short."""
    message = "Kueue's waitForPodsReady timeout ran out"
    if draft.status.phase is Phase.RUNNING:
        warmup = format_duration(draft.policy.warmup(draft.status.retries))
        message += f" before the warm-up of {warmup} did, so that timeout may need raising"
    waiting = draft.conditions.get(ConditionType.PODS_READY)
    return f"{message}: {waiting.message}" if waiting else message


def _charge(status: Status, policy: Policy, trouble: Trouble) -> tuple[Status, str]:
    """Returns the status with its next phase and its counts, and that outcome in words."""
    failed = replace(status, phase=Phase.FAILED)
    if not trouble.retryable:
        return failed, "this is not retried"
    if trouble.reason in REQUEUING:  # A job that waits in its queue costs nothing, so no limit ends that.
        return replace(status, phase=Phase.RESETTING), "no retry is spent"
    if trouble.is_disruption:
        if status.disruptions >= policy.disruption_limit:
            return failed, f"the limit of {counted(policy.disruption_limit, 'disruption')} is reached"
        restarted = replace(status, phase=Phase.RESETTING, disruptions=status.disruptions + 1)
        return restarted, f"no retry is spent (disruption {restarted.disruptions} of {policy.disruption_limit})"
    if status.retries >= policy.retry_limit:
        return failed, f"no retry is left ({status.retries} of {policy.retry_limit} spent)"
    retried = replace(status, phase=Phase.RESETTING, retries=status.retries + 1)
    return retried, f"retry {retried.retries} of {policy.retry_limit} follows"
