"""Settings as `name: value` lines."""

import json
from typing import Any


def flattened(values: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """Each setting under the dotted name that `sb config` takes."""
    flat: dict[str, str] = {}
    for name, value in values.items():
        if isinstance(value, dict) and value:
            flat |= flattened(value, f"{prefix}{name}.")
        else:
            flat[prefix + name] = as_typed(value)
    return flat


def as_typed(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
