"""Sizes past which input is refused."""

from sbtui.core.errors import SbError

MB = 1_000_000
TEXT_NOTE_BYTES = 20 * MB
DOCUMENT_BYTES = 200 * MB
PROMPT_BYTES = 2 * MB
BODY_BYTES = 10 * MB
YAML_BYTES = 1 * MB
YAML_DEPTH = 50
YAML_VALUES = 200_000


def check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise SbError(f"{what} is over the limit of {limit // MB} MB. Split or shorten it.")
