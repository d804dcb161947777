"""Turns a provider's failure into a short message that says what to do and holds no key."""

import re
from dataclasses import dataclass

from sbtui.core.text import did_you_mean, shorten
from sbtui.providers import prices
from sbtui.providers.capabilities import ProviderError
from sbtui.providers.endpoint import Endpoint

OVERFLOW = re.compile(
    r"context.{0,12}(length|window|size|limit)|prompt is too long|input token count.{0,40}exceeds", re.IGNORECASE
)
WRONG_KEY = re.compile(r"api.key (is )?(not valid|invalid|expired)|(invalid|incorrect).{0,3}api.key", re.IGNORECASE)
NO_CREDIT = re.compile(r"insufficient.quota|exceeded your current quota, please check your plan|credit balance")
STALE_THINKING = re.compile(r"signature|encrypted.content", re.IGNORECASE)


@dataclass(frozen=True)
class Failure:
    status: int
    """The HTTP status, or 0 if no answer came."""
    detail: str = ""
    """The server's own words, with keys taken out."""
    retry_after: float | None = None
    began: bool = False
    """Whether the server had begun to reply."""

    def passing(self, endpoint: Endpoint) -> bool:
        """Whether the same request may well work in a moment. A server on this machine that is down stays down."""
        if not self.status:
            return self.began or not endpoint.loopback
        lasting = NO_CREDIT.search(self.detail) or OVERFLOW.search(self.detail)
        return (self.status in (408, 409, 429) or self.status >= 500) and not lasting

    def cause(self, endpoint: Endpoint) -> str:
        if self.began:
            return f"{endpoint.place} cut off its reply"
        if not self.status:
            return f"{endpoint.place} cannot be reached"
        if self.status == 429:
            return f"{endpoint.name} is limiting requests"
        if self.status == 408:
            return f"{endpoint.place} did not answer in time"
        return f"{endpoint.name} failed with HTTP {self.status}"

    def error(self, endpoint: Endpoint, model: str) -> ProviderError:
        name, cause = endpoint.name, self.cause(endpoint)
        said = f": {shorten(self.detail, 200).rstrip('.')}" if self.detail else ""
        if self.status == 401 or WRONG_KEY.search(self.detail):
            # Its words are left out: they often quote part of the key.
            return ProviderError(f"{name} did not accept the API key. Check {endpoint.key_source}.", "setup")
        if self.status == 413 or (self.status != 429 and OVERFLOW.search(self.detail)):
            advice = "Shorten the message, lower --top-k or start a new session."
            return ProviderError(f"The conversation does not fit the context window of {model}. {advice}", "overflow")
        if self.began:
            return ProviderError(f"{cause}. Send the message again.", "unavailable")
        if not self.status:
            return ProviderError(f"{cause}. {_how_to_reach(endpoint)}", "unavailable")
        if self.status == 402 or NO_CREDIT.search(self.detail):
            return ProviderError(f"The {name} account is out of credit. Add some, or choose another provider.", "setup")
        if self.status == 403:
            return ProviderError(f"{name} denied access{said}.\nCheck what {endpoint.key_source} may use.", "setup")
        if self.status == 404:
            return ProviderError(_no_such_model(endpoint, model), "setup")
        if self.passing(endpoint):
            wait = f"in {self.retry_after:.0f} seconds" if (self.retry_after or 0) > 1 else "later"
            return ProviderError(f"{cause}{said}.\nTry again {wait}, or choose another provider.", "unavailable")
        # A message that is only sent again in other words would still be in the history, and refused again.
        advice = "Reword your message with /edit last TEXT, or choose another model."
        return ProviderError(f"{name} refused the request{said}.\n{advice}", "refused")


def _how_to_reach(endpoint: Endpoint) -> str:
    setting = next(iter(endpoint.service.address_variables), f"providers.{endpoint.name}.base_url")
    if endpoint.official:
        return "Check the network, or use the provider `local`, which needs none."
    if endpoint.name == "ollama":
        return f"Start it with `ollama serve`, or set {setting}."
    return f"Start the server, or correct {setting}."


def _no_such_model(endpoint: Endpoint, model: str) -> str:
    if not model:
        return f"{endpoint.place} has no list of models. Check that its address is whole: most end in /v1."
    if endpoint.name == "ollama":
        return (
            f"Ollama does not have the model {model}. Run `ollama pull {model}`, or see `sb providers models ollama`."
        )
    known = prices.models_of(endpoint.name)
    nearest = "" if model in known else did_you_mean(model, known)
    address = "" if endpoint.official else ", and check the server's address"
    return f"{endpoint.place} has no model {model}.{nearest}\nSee `sb providers models {endpoint.name}`{address}."
