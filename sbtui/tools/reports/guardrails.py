"""Where the limits on agents have been loosened, or do not protect what they were meant to."""

import re
from collections.abc import Iterator

from sbtui.core.config import load_settings
from sbtui.core.findings import Finding
from sbtui.core.text import shorten
from sbtui.notes.privacy import pattern_warnings, private_among
from sbtui.store.approvals import list_rules
from sbtui.store.automations import all_automations
from sbtui.tools.findings import Report
from sbtui.tools.reports.notebook import Notebook, notes_report
from sbtui.tools.reports.wording import fold_up, key, record

MOST = 3
_KEY_WORDS = "sk OR ghp OR github OR xoxb OR xoxp OR akia* OR private"
_KEY = re.compile(
    r"(?<![\w-])(?:sk-(?=[\w-]{0,40}\d)[\w-]{32,}|ghp_\w{36}|github_pat_\w{40,}|xox[bp]-\d[\w-]{20,}|AKIA[0-9A-Z]{16})"
    r"|-----BEGIN [A-Z ]{0,12}PRIVATE KEY-----"
)
_MADE_UP = re.compile(r"example|x{6}|your|\*{3}", re.IGNORECASE)


@notes_report("Loose permission settings, lasting approvals of commands, and keys in notes that are not private.")
def guardrail_review(notebook: Notebook) -> Report:
    keys = list(_keys(notebook))
    findings = [
        *_settings(),
        *_standing_permissions(notebook),
        *fold_up(keys, MOST, "", lambda count: f"{count:,} more notes seem to hold a key", "Make these notes private"),
    ]
    return notebook.report(findings, "Checked the settings, saved approvals, automations and notes.")


def _settings() -> Iterator[Finding]:
    settings = load_settings()
    loose = [
        ("permission_mode", settings.permission_mode == "bypass", "Agents act without asking, by default", "ask"),
        ("approval_mode", settings.approval_mode == "full", "Agents have full approval, by default", "safe"),
        ("codex.full_auto", settings.codex.full_auto, "Codex may run with no approvals", "false"),
        (
            "web_fetch.allow_private",
            "*" in settings.web_fetch.allow_private,
            "Agents may fetch from your network",
            "[]",
        ),
        ("health.policy", settings.health.policy == "observe", "No budget can stop a session", "approval"),
    ]
    for name, _, title, safe in (entry for entry in loose if entry[1]):
        yield Finding(
            key=key("loose_setting", name),
            kind="loose_setting",
            title=title,
            detail=f"The setting {name} is looser than its default, and holds for every session.",
            action=f"Unless you mean it, run `sb config set {name} {safe}`",
            rank=70,
            evidence=[record("setting", name, name, title)],
        )
    # A pattern may name what it was meant to hide, and no file can label that.
    for warning in pattern_warnings():
        yield Finding(
            key=key("idle_privacy_pattern", warning),
            kind="idle_privacy_pattern",
            title="A privacy pattern matches no file",
            detail="The notes that it was meant for may be going to hosted models.",
            action="Run `sb doctor` to see which, and check its spelling",
            rank=82,
            evidence=[record("setting", "privacy.private", "privacy.private", "A pattern matches no file.")],
        )


def _standing_permissions(notebook: Notebook) -> Iterator[Finding]:
    rules = [rule for rule in list_rules() if rule.scope == "global" and not rule.target.startswith("/")]
    if rules and notebook.scope.private:
        yield Finding(
            key=key("standing_approvals", *(rule.id for rule in rules)),
            kind="standing_approvals",
            title=f"Every agent may do this without asking: {shorten(rules[0].target or rules[0].tool, 60)}"
            + (f", and {len(rules) - 1:,} more" if len(rules) > 1 else ""),
            detail="These saved approvals hold in every session, and never lapse.",
            action="Remove those that you no longer need: see `sb approvals rules list`",
            rank=42,
            evidence=[record("rule", str(rule.id), rule.tool, rule.target) for rule in rules[:20]],
        )
    for automation in all_automations():
        choices = automation.request.choices if automation.request and automation.status == "active" else {}
        if choices.get("permission_mode") == "bypass" or choices.get("approval_mode") == "full":
            yield Finding(
                key=key("unwatched_automation", automation.id),
                kind="unwatched_automation",
                title=f"An automation acts without asking, on the schedule {automation.schedule}",
                detail="Nobody is there to see what it does.",
                action=f"Unless you mean it, run `sb sessions automations pause {automation.id}`",
                rank=68,
                evidence=[record("automation", automation.id, automation.id, automation.schedule)],
            )


def _keys(notebook: Notebook) -> Iterator[Finding]:
    notes = [note for note in notebook.saying(_KEY_WORDS, _KEY) if not note.is_clipping]
    private = private_among(note.file for note in notes)
    for note in (note for note in notes if note.file not in private):
        found = ((line, _KEY.search(text)) for line, text in enumerate(note.outline().lines, 1))
        if lines := [line for line, match in found if match and not _MADE_UP.search(match[0])]:
            yield Finding(
                key=key("exposed_key", note.path),
                kind="exposed_key",
                title=f"“{shorten(note.title, 80)}” seems to hold a key, and is not private",
                detail="A hosted model is sent that line whenever a search finds it.",
                action=f"Take the key out of “{shorten(note.title, 80)}”, or mark the note `private: true`",
                rank=86,
                # The line itself must not be copied into a proposal.
                evidence=[note.at(line, "A line that looks like a key") for line in lines[:5]],
            )
