"""`local`: the provider that answers with the notes' own words, with no language model."""

from sbtui.agent.local.provider import LocalProvider

__all__ = ["LocalProvider"]
