"""A later release may add fields and kinds of event. Leave those out of a comparison."""

import math

RELEASED_EVENTS = {
    *("heard", "ignored", "started", "dealt", "call", "hold", "resume", "corrected", "removed"),
    *("verdict", "closed", "changed", "board"),
}


def released_part(new, old):
    """`new`, without the keys that `old` lacks, and without a float's last digits."""
    match new, old:
        case dict(), dict():
            return {key: released_part(new[key], old[key]) for key in old if key in new}
        case list(), list():
            return [*map(released_part, new, old), *new[len(old) :]]
        case float(), float() if math.isclose(new, old, rel_tol=1e-12):
            return old
    return new


def released_events(new, old):
    return released_part([event for event in new if event["event"] in RELEASED_EVENTS], old)
