"""Which release of pairwatch this is."""

from functools import cache


@cache
def product_version() -> str:
    from importlib.metadata import distributions

    return next((found.version for found in distributions(name="pairwatch")), "from source")
