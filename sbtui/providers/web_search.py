"""The search services that litellm knows. They run in the model host, where litellm is loaded."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Any

from sbtui.core.errors import SbError
from sbtui.providers import host, loading

Json = dict[str, Any]
TIMEOUT_S = 20


async def search_with(service: str, query: str, count: int, url: str) -> list[Json]:
    """Each result's `title`, `url` and `snippet`."""
    request: Json = {"service": service, "query": query, "count": count, "url": url}
    if host.in_process():
        [answer] = [answer async for answer in search(**request)]
    else:
        answer = await asyncio.to_thread(host.call, "search", **request)
    if "error" in answer:
        raise SbError(answer["error"])
    results: list[Json] = answer["results"]
    return results


async def search(service: str, query: str, count: int, url: str) -> AsyncGenerator[Json, None]:
    """The host's operation."""
    await asyncio.to_thread(loading.chat)  # sets litellm up before its import
    import litellm
    from litellm.types.utils import SearchProviders

    from sbtui.providers.completions import describe_failure

    if service not in (known := sorted(provider.value for provider in SearchProviders)):
        yield {
            "error": f"There is no search service named {service}. Set web_search.backend to ddgs, {', '.join(known)}."
        }
        return
    try:
        found = await litellm.asearch(query, service, max_results=count, api_base=url or None, timeout=TIMEOUT_S)
    except Exception as error:
        yield {"error": f"The {service} search failed: {describe_failure(error, {})['detail']}"}
    else:
        yield {"results": [result.model_dump(include={"title", "url", "snippet"}) for result in found.results]}
