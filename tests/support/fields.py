"""Set any field of an event by its own name, whichever group holds it."""

from dataclasses import fields, replace

GROUPS = ("rules", "constraints", "priors", "origin")


def with_fields(event, **changes):
    for name in GROUPS:
        group = getattr(event, name)
        own = {
            field.name: changes.pop(field.name) for field in fields(group) if field.name in changes
        }
        event = replace(event, **{name: replace(group, **own)})
    return replace(event, **changes)
