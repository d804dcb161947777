"""A review queue for posts on X. Nothing here reaches the network: a queued draft waits for the user to post it."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from sbtui.core.decoding import decode
from sbtui.core.errors import NotFound, SbError, UsageError
from sbtui.core.findings import Finding
from sbtui.core.model import Record
from sbtui.core.text import well_formed
from sbtui.store import drafts as store
from sbtui.store import workforces
from sbtui.store.drafts import Draft, Step
from sbtui.store.runtime import runtime

if TYPE_CHECKING:
    from linkify_it import LinkifyIt

LIMIT = 280
LINK_LENGTH = 23
LARGEST_FILE = 30_000
THREAD = "thread"
_NARROW = re.compile("[\u0000-\u10ff\u2000-\u200d\u2010-\u201f\u2032-\u2037]")
_EMOJI = r"[\p{Extended_Pictographic}\p{Regional_Indicator}].+|[#*0-9]\ufe0f?\u20e3"


class Drafts(Record):
    count: int
    drafts: list[Draft]


class History(Record):
    draft_id: str
    history: list[Step]


def x_length(text: str) -> int:
    """A link counts 23, an emoji 2, a letter of most alphabets 1, and any other character 2."""
    import regex

    text = unicodedata.normalize("NFC", text)
    for link in reversed(_links().match(text) or []):
        text = text[: link.index] + "x" * LINK_LENGTH + text[link.last_index :]
    emoji = regex.compile(_EMOJI)
    length = 0
    for cluster in regex.findall(r"\X", text):
        length += 2 if emoji.fullmatch(cluster) else sum(1 if _NARROW.match(letter) else 2 for letter in cluster)
    return length


def create_draft(text: str, pillar: str, form: str) -> Draft:
    """In a `thread`, a line of `---` stands between posts."""
    draft = _draft(text, pillar, form)
    if not draft.text:
        raise UsageError("The draft is empty. Write the post in the file first.")
    _check_length(draft)
    store.add_draft(draft)
    return draft


def read_post(file: Path) -> str:
    with file.open("rb") as opened:
        data = opened.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise SbError(f"{file} is over the limit of {LARGEST_FILE:,} bytes. A post has at most {LIMIT} characters.")
    return decode(data)


def draft_from(finding: Finding, workforce_id: str) -> bool:
    """Puts what a workforce wrote in the queue, once. False if it drew on a private note, since a post is public."""
    if _is_private(finding.labels):
        return False
    if not store.draft_with_key(finding.key):
        facts = finding.facts
        draft = _draft(finding.detail or finding.title, facts.get("pillar", "general"), facts.get("format", "post"))
        draft.key, draft.evidence, draft.notes = finding.key, finding.evidence, finding.labels
        store.add_draft(draft, f"Written by {workforce_id}")
    return True


def list_drafts(status: str | None = None) -> Drafts:
    found = store.all_drafts(status)
    return Drafts(count=len(found), drafts=found)


def find_draft(draft_id: str) -> Draft:
    """By its own id, or by that of the workforce's finding."""
    item = workforces.get_item(draft_id)
    draft = store.draft_with_key(item.key) if item else store.get_draft(draft_id)
    if draft:
        return draft
    raise NotFound(f"There is no draft {draft_id}. `sb social x drafts list` shows them.")


def review_draft(draft_id: str, decision: Literal["approve", "reject"], notes: str = "") -> Draft:
    """Rejecting a queued draft takes it out of the queue."""
    with runtime.write():
        draft = find_draft(draft_id)
        if decision == "approve":
            _check_length(draft)
            _check_public(draft)
        if decision == "reject" or draft.status != "queued":
            draft.status = "approved" if decision == "approve" else "rejected"
        store.move_draft(draft, notes)
        if draft.key:
            workforces.judge(draft.key, "reviewed" if decision == "approve" else "rejected")
    if draft.key and decision == "reject":
        from sbtui.work.workforce.pages import withdraw

        withdraw(draft.key)
    return draft


def queue_draft(draft_id: str) -> Draft:
    with runtime.write():
        draft = find_draft(draft_id)
        if draft.status in ("draft", "rejected"):
            step = f"`sb social x drafts review {draft.id} --decision approve`"
            raise SbError(f"Only an approved draft can be queued. Approve it with {step}.")
        if draft.status == "approved":
            _check_public(draft)
            draft.status = "queued"
            store.move_draft(draft)
    return draft


def draft_history(draft_id: str) -> History:
    draft = find_draft(draft_id)
    return History(draft_id=draft.id, history=store.steps_of(draft.id))


def _draft(text: str, pillar: str, form: str) -> Draft:
    text = "\n".join(line.rstrip() for line in well_formed(text).splitlines()).strip()
    posts = re.split(r"(?m)^---+ *$", text) if form.lower() == THREAD else [text]
    length = max(x_length(post.strip()) for post in posts)
    return Draft(text=text, length=length, pillar=well_formed(pillar), format=well_formed(form))


def _check_length(draft: Draft) -> None:
    if draft.length > LIMIT:
        raise SbError(
            f"The post is {draft.length} characters as X counts them, {draft.length - LIMIT} over the limit of {LIMIT}."
            "\nShorten it, or use --format thread with a line of --- between posts."
        )


def _check_public(draft: Draft) -> None:
    if _is_private(draft.notes):
        raise SbError(
            f"{draft.id} drew on a note that is now private, or gone."
            "\nReject it, or add its text as your own with `sb social x drafts create`."
        )


def _is_private(files: list[str]) -> bool:
    from sbtui.notes.privacy import private_among

    return bool(files and private_among(files))


@cache
def _links() -> "LinkifyIt":
    from linkify_it import LinkifyIt
    from linkify_it.tlds import TLDS

    others = dict.fromkeys(["ftp:", "mailto:", "//"])
    return LinkifyIt(others, {"fuzzy_link": True, "fuzzy_email": False}).tlds(TLDS)
