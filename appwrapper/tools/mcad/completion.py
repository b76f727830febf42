"""`completionstatus`, as the components' settings."""

from appwrapper.api import names
from appwrapper.formats.text import quoted
from appwrapper.kinds import kind_of, never_finishes
from appwrapper.tools.mcad.items import Item
from appwrapper.tools.mcad.report import Reading

# MCAD matched any part of a condition's type, in any case. We match whole types, so the usual ones are spelt out.
_SUCCESSES = ("Complete", "Completed", "Succeeded", "Success", "Successful", "Finished")
_FAILURES = ("Failed", "Failure", "Error")


def carry_completion(reading: Reading, items: list[Item]) -> None:
    """Annotates the items so that the job ends when their `completionstatus` said that it would."""
    words = list(map(_words, items))
    for item, own in zip(items, words, strict=True):
        if own:
            _carry(reading, item, own)
        elif any(words) and never_finishes(*item.type):
            item.annotations[f"{names.ANNOTATION_PREFIX}helper"] = "true"
            reading.note(
                item.path, "has no completionstatus, so it is a helper: it is deleted when the others are done"
            )
        elif any(words) and item.pods:
            reading.note(
                item.path, "has no completionstatus, but success waits for it too, unless you make it a helper"
            )


def ends_on_failure(item: Item) -> bool:
    """Says whether the item's `completionstatus` names a failure, which MCAD took as the end of the job."""
    return any(map(_is_failure, _words(item)))


def _words(item: Item) -> list[str]:
    return [word.strip() for word in item.completion.split(",") if word.strip()]


def _is_failure(word: str) -> bool:
    return bool(_matches(word, _FAILURES)) or "fail" in word.lower()


def _matches(word: str, types: tuple[str, ...]) -> list[str]:
    return [each for each in types if word.lower() in each.lower()]


def _carry(reading: Reading, item: Item, words: list[str]) -> None:
    field = f"{item.path}.completionstatus"
    name = item.type[1]
    failures = list(filter(_is_failure, words))
    successes = [word for word in words if word not in failures]
    if never_finishes(*item.type):
        reading.lose(field, f"is dropped, since a {name} never finishes; it holds its quota until it is deleted")
        return
    if kind_of(*item.type):
        if odd := [word for word in successes if not _matches(word, _SUCCESSES)]:
            reading.lose(field, f"{quoted(','.join(odd))} is dropped; a {name} is done when it has itself succeeded")
    else:
        for setting, given, usual in (("success", successes, _SUCCESSES), ("failure", failures, _FAILURES)):
            spelt = (each for word in given for each in (word, word[0].upper() + word[1:], *_matches(word, usual)))
            if types := ",".join(dict.fromkeys(spelt)):
                item.annotations[f"{names.ANNOTATION_PREFIX}{setting}Condition"] = types
        reading.note(field, "a condition's type must now match whole, and be True; check the component's annotations")
    if failures:
        reading.note(field, f"a failed {name} is now retried, and then Failed; MCAD called it Completed")
