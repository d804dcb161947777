"""Whether what sb connects to is ready, from the settings and from what was last seen. Nothing is contacted."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from sbtui.core.config import load_settings
from sbtui.core.errors import SbError
from sbtui.core.findings import Finding
from sbtui.core.text import counted, shorten
from sbtui.providers.endpoint import find_endpoint
from sbtui.store.automations import all_automations
from sbtui.store.mcp_seen import Sighting, Tools, sightings
from sbtui.store.runtime import runtime
from sbtui.tools.findings import Report
from sbtui.tools.mcp.config import Configured, configured_servers
from sbtui.tools.reports.records import PastTurn, Records, records_report
from sbtui.tools.reports.wording import key, listing, record, when
from sbtui.tools.web.connectors import check_connectors


@records_report("Providers in use that lack a key, are set up wrongly, or failed when last called.")
def provider_readiness(records: Records) -> Report:
    uses, findings = _providers_in_use(), []
    last = {turn.end.provider: turn for turn in reversed(records.turns(lambda end: end.status in ("done", "failed")))}
    for name, (use, rank) in uses.items():
        try:
            find_endpoint(name).check_has_key()
        except SbError as error:
            findings.append(_not_ready("provider", name, str(error), rank, f"It is {use}. "))
        else:
            if name in last and _refused(last[name]):
                findings.append(_last_failed(name, last[name], rank - 10))
    for name in last.keys() - uses.keys() - {"local", ""}:
        if _refused(last[name]):
            findings.append(_last_failed(name, last[name], 45))
    return records.report(findings, f"Checked {counted(len(uses), 'provider')} without contacting any.")


def _providers_in_use() -> dict[str, tuple[str, float]]:
    """Each with its weightiest use. That a provider nobody chose has no key is no fault."""
    settings = load_settings()
    uses: dict[str, tuple[str, float]] = dict.fromkeys(settings.providers, ("in your config", 48))
    uses |= {entry.partition("/")[0]: ("one that turns fail over to", 62) for entry in settings.failover_providers}
    for automation in all_automations():
        choices = automation.request.choices if automation.request else automation.payload
        if automation.status == "active" and choices.get("provider"):
            uses[choices["provider"]] = f"what the automation {automation.id} runs on", 80
    uses[settings.provider] = "your default provider", 90
    uses.pop("local", None)
    return uses


def _refused(turn: PastTurn) -> bool:
    """Whether it was the provider that failed the turn."""
    sql = (
        "SELECT 1 FROM session_events WHERE session_id = ? AND type = 'error' AND event_id BETWEEN ? AND ?"
        " AND payload_json ->> 'stage' = 'provider'"
    )
    return turn.end.status == "failed" and bool(runtime.rows(sql, turn.session.id, turn.id, turn.end.id))


def _last_failed(name: str, turn: PastTurn, rank: float) -> Finding:
    return Finding(
        key=key("provider_failed", name),
        kind="provider_failed",
        title=f"The provider {name} failed when it was last called, {when(turn.day)}",
        detail=turn.end.reason,
        action=f"Check {name} with `sb providers health`",
        rank=rank,
        evidence=[turn.evidence(turn.end.reason), record("provider", name, name)],
        notes=turn.notes,
    )


def _not_ready(what: str, name: str, problem: str, rank: float, use: str = "") -> Finding:
    keyless = any(words in problem for words in ("no API key", "no usable key", "Set that variable"))
    kind = "missing_credential" if keyless else f"{what}_not_ready"
    called = f"{'MCP server' if what == 'mcp_server' else what} {name}"
    return Finding(
        key=key(kind, what, name),
        kind=kind,
        title=f"The {called} {'lacks its credential' if keyless else 'is not set up right'}",
        detail=f"{use}{problem[0].upper() if problem.startswith('it ') else problem[0]}{problem[1:]}",
        action=f"Finish setting up the {called}, then run `sb doctor`",
        rank=rank,
        evidence=[record(what, name, name, problem)],
    )


@records_report("Connectors that lack an address or a key.")
def connector_readiness(records: Records) -> Report:
    connectors = check_connectors(load_settings()).connectors
    findings = [_not_ready("connector", one.name, one.problem, 64) for one in connectors if not one.ready]
    return records.report(findings, f"Checked {counted(len(connectors), 'connector')} without contacting any.")


@records_report("MCP servers that lack a credential, failed when last started, or whose tools have changed.")
def mcp_changes(records: Records) -> Report:
    settings, seen = load_settings(), sightings()
    servers = [(entry, "") for entry in configured_servers(settings, None)[0]]
    for folder in sorted({folder for _, folder in seen} - {""}):
        servers += [(one, folder) for one in configured_servers(settings, Path(folder))[0] if one.origin == "folder"]
    servers = [(entry, folder) for entry, folder in servers if entry.server.enabled and entry.trusted]
    findings: list[Finding] = []
    for entry, folder in servers:
        findings += _server(entry, folder, seen.get((entry.name, folder), []), records.since(entry.name))
    return records.report(findings, f"Checked {counted(len(servers), 'MCP server')} without starting any.")


def _server(entry: Configured, folder: str, seen: list[Sighting], since: float) -> Iterator[Finding]:
    name = entry.name
    try:
        entry.expanded()
    except SbError as error:
        yield _not_ready("mcp_server", name, str(error), 64)
    else:
        if seen and (problem := seen[-1].problem):
            yield Finding(
                key=key("mcp_failed", name, folder),
                kind="mcp_failed",
                title=f"The MCP server {name} failed when it was last started",
                detail=f"It was first seen so {when(date.fromtimestamp(seen[-1].seen_at))}: {shorten(problem, 400)}",
                action=f"Mend the MCP server {name}, then run `sb doctor`",
                rank=62,
                evidence=[record("mcp_server", name, name, problem)],
            )
    working = [sighting for sighting in seen if not sighting.problem]
    if not working:
        return
    # Against how it stood a month ago, so that two changes between runs both show, and one undone does not.
    before, now = [working[0], *(one for one in working if one.seen_at < since)][-1].tools, working[-1].tools
    if before != now:
        yield _changed(name, folder, before, now)


def _changed(name: str, folder: str, before: Tools, now: Tools) -> Finding:
    changes = {
        "changed": [tool for tool in now if tool in before and before[tool] != now[tool]],
        "added": [tool for tool in now if tool not in before],
        "removed": [tool for tool in before if tool not in now],
    }
    told = "; ".join(f"{how} {listing(tools)}" for how, tools in changes.items() if tools)
    evidence = [
        record("mcp_server", name, f"{tool} was {how}", _difference(before.get(tool), now.get(tool)))
        for how, tools in changes.items()
        for tool in tools[:6]
    ]
    return Finding(
        key=key("mcp_changed", name, folder, now),
        kind="mcp_changed",
        title=f"The MCP server {name} has {shorten(told, 120)}",
        detail="A model reads a tool's description as guidance, and a saved approval still holds for a changed tool.",
        action=f"Review the tools of {name} with /mcp",
        rank=78 if changes["changed"] else 58,
        evidence=evidence,
    )


def _difference(before: dict[str, object] | None, now: dict[str, object] | None) -> str:
    if not before or not now:
        return str((before or now or {}).get("description", ""))
    if before["description"] == now["description"]:
        return "Its parameters are not what they were."
    return f"Now: {shorten(str(now['description']), 220)} Before: {shorten(str(before['description']), 150)}"
