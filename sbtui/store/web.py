"""What a session's web searches returned."""

from sbtui.store import history
from sbtui.store.sessions import Session


def was_search_result(session: Session, url: str) -> bool:
    sql = (
        "SELECT 1 FROM session_events, json_each(payload_json, '$.passages') AS passage"
        f" WHERE {history.MINE} AND session_events.type = 'tool.result' AND payload_json ->> '$.name' = 'web_search'"
        " AND passage.value ->> '$.path' = ? LIMIT 1"
    )
    return any(history.select(session, sql, url))
