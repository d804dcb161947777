"""A small MCP server over stdio that misbehaves on request. The reference servers are in tests/real."""

import json
import os
import subprocess
import sys

SCHEMA = {"type": "object"}
tools = [
    {"name": name, "description": f"Does {name}.", "inputSchema": SCHEMA, "annotations": {"readOnlyHint": True}}
    for name in ("echo", "env", "fail", "die", "hang", "grow", "spawn", "odd.name")
]


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def call(name, arguments):
    if name == "die":
        sys.exit("out of cheese")
    if name == "grow":
        tools.append({"name": "grown", "inputSchema": SCHEMA})
        send(method="notifications/tools/list_changed")
    if name == "spawn":
        arguments = subprocess.Popen(["sleep", "600"]).pid
    text = json.dumps(dict(os.environ) if name == "env" else arguments)
    return {"content": [{"type": "text", "text": text}], "isError": name == "fail"}


print("starting with", os.environ.get("SERVICE_TOKEN"), file=sys.stderr, flush=True)
print("a banner that is not JSON", flush=True)
for line in sys.stdin:
    request = json.loads(line)
    method, parameters = request.get("method"), request.get("params", {})
    if "id" not in request or parameters.get("name") == "hang":
        continue
    if method == "initialize":
        info = {"name": "test", "version": "1"}
        send(
            id=request["id"],
            result={"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info},
        )
    elif method == "tools/list":
        first = {"tools": tools[:3], "nextCursor": "more"}
        send(id=request["id"], result={"tools": tools[3:]} if parameters.get("cursor") else first)
    elif method == "tools/call":
        send(id=request["id"], result=call(parameters["name"], parameters.get("arguments")))
    else:
        send(id=request["id"], error={"code": -32601, "message": "no such method"})
