"""What litellm's table says of each model: its window, abilities and prices. Reading it does not import litellm."""

import json
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sbtui.core.cache import cached
from sbtui.core.files import version_of
from sbtui.core.usage import COST_DIGITS, Usage

Row = dict[str, Any]
INPUT, OUTPUT = "input_cost_per_token", "output_cost_per_token"
CACHE_READ, CACHE_WRITE = "cache_read_input_token_cost", "cache_creation_input_token_cost"
PRICE = re.compile(rf"({INPUT}|{OUTPUT}|{CACHE_READ}|{CACHE_WRITE})(?:_above_(\d+)k_tokens)?")
FACTS = {
    "deprecation_date",
    "max_input_tokens",
    "mode",
    "supports_function_calling",
    "supports_none_reasoning_effort",
    "supports_prompt_caching",
    "supports_reasoning",
    "supports_response_schema",
}
# The table splits some providers by API; a request names the whole.
PROVIDER_PARTS = re.compile(r"-.+_models$|-language-models$|(?<=bedrock)_converse$|(?<=cohere)_chat$")


def provider_names() -> list[str]:
    return list(_table())


@cache
def models_of(provider: str) -> dict[str, Row]:
    models: dict[str, Row] = json.loads(_table().get(provider, "{}"))
    return models


def cost(row: Row, usage: Usage) -> float | None:
    """US dollars for one call, or None if the row has no prices."""
    prices: dict[str, float] = {}
    tiers = [(int(found[2] or 0) * 1000, found[1], row[key]) for key in row if (found := PRICE.fullmatch(key))]
    for threshold, name, price in sorted(tiers):
        if not threshold or usage.prompt_tokens > threshold:
            prices[name] = price
    if INPUT not in prices or OUTPUT not in prices:
        return None
    fresh = max(0, usage.prompt_tokens - usage.cached_tokens - usage.cache_write_tokens)
    dollars = (
        fresh * prices[INPUT]
        + usage.cached_tokens * prices.get(CACHE_READ, prices[INPUT])
        + usage.cache_write_tokens * prices.get(CACHE_WRITE, prices[INPUT])
        + usage.completion_tokens * prices[OUTPUT]
    )
    return round(dollars, COST_DIGITS)


@cache
def _table() -> dict[str, str]:
    """Each provider's rows as unparsed JSON. This extract loads in 2 ms, and the whole table in 50."""
    spec = find_spec("litellm")
    assert spec and spec.origin
    source = Path(spec.origin).with_name("model_prices_and_context_window_backup.json")
    version = [version_of(file.stat()) for file in (source, Path(__file__))]
    return cached("models", source, version, lambda: _extract(source))


def _extract(source: Path) -> dict[str, str]:
    rows: dict[str, Row] = json.loads(source.read_bytes())
    # Some providers have code in litellm, and no row in its table.
    with_code = {folder.parent.name for folder in source.parent.glob("llms/*/chat")} - {"base_llm"}
    providers: dict[str, dict[str, Row]] = {name: {} for name in sorted(with_code)}
    kept = FACTS | set(filter(PRICE.fullmatch, set().union(*rows.values())))
    for name, row in rows.items():
        row = rows.get(row.get("alias_of", ""), row)
        if row.get("mode") in ("chat", "responses"):
            provider = PROVIDER_PARTS.sub("", row["litellm_provider"])
            facts = {key: row[key] for key in row.keys() & kept if row[key] is not None}
            providers.setdefault(provider, {})[name.removeprefix(f"{provider}/")] = facts
    return {provider: json.dumps(models) for provider, models in providers.items()}
