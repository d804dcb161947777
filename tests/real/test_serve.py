"""A real `sb serve`, used by curl, Chromium and schemathesis. Screenshots are left in each test's folder."""

import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import httpx
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from sbtui.store.runtime import runtime
from sbtui.store.tokens import create_token, revoke_token
from sbtui.store.worker import worker_pid
from tests.support.model_server import Reply
from tests.support.serving import hosted, serve_process  # noqa: F401

ROOT = Path(__file__).parents[2]
REPLY = """Alpha ships on **2031-05-14** [1], as [the plan]({elsewhere}/plan) says.

| Step | Owner | Days |
|---|---|--:|
| Sign the `vendor` contract | Ines | 3 |
| Ship | Omar | 12 |

```python
def ships(day):  # in May
    return day == "2031-05-14"
```

<script>window.ran = true</script> <img src="{elsewhere}/raw.png" onerror="window.ran = true">

[Click me](javascript:window.ran=true) ![a chart]({elsewhere}/chart.png)
"""


@pytest.fixture
def server(notes, own_host):
    with serve_process() as started:
        yield started


def api(server):
    headers = {"Authorization": f"Bearer {server.token}"}
    return httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60)


@pytest.fixture
def page():
    """With `.asked`, every address that it requested, and `.errors`."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 760})
        page.asked, page.errors = [], []
        page.on("request", lambda request: page.asked.append(request.url))
        page.on("pageerror", lambda error: page.errors.append(error))
        yield page
        browser.close()


def wait_for(condition, pause=time.sleep):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline
        pause(0.1)


def test_the_documented_examples_run(hosted, server):  # noqa: F811
    script = "\n".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/serve.md").read_text(), re.DOTALL))
    environment = {"URL": server.url, "TOKEN": server.token, "PATH": "/usr/bin:/bin"}
    done = subprocess.run(["bash", "-ec", script], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-500:] + done.stderr
    for expected in ('"result":"Done."', "event: llm.delta", "2031-05-14", "ana@example.com", f"{server.url}/#share/"):
        assert expected in done.stdout
    assert {found.laddr.ip for found in psutil.Process(server.process.pid).net_connections()} == {"127.0.0.1"}


def test_it_starts_the_worker_and_a_stop_ends_streams_in_good_order(hosted, notes, own_host, monkeypatch):  # noqa: F811
    monkeypatch.delenv("SB_WORKER")
    hosted.script(Reply("word " * 5000, pause=0.05))
    with serve_process() as server, api(server) as client:
        worker = psutil.Process(worker_pid())
        try:
            with client.stream("POST", "/api/v1/chat/stream", json={"text": "go on"}) as response:
                lines = response.iter_lines()
                next(line for line in lines if line == "event: llm.delta")
                server.process.send_signal(signal.SIGINT)
                assert '"status":"interrupted"' in list(lines)[-2]
            assert server.process.wait(10) == 130 and server.process.stderr.read().strip() == ""
        finally:
            if worker.is_running():
                worker.terminate()


def test_a_shared_conversation_is_rendered_inert_and_gone_once_revoked(hosted, server, page, sb, tmp_path):  # noqa: F811
    hosted.script(REPLY.format(elsewhere=hosted.url))
    with api(server) as client:
        client.post("/api/v1/chat", json={"text": "When does <b>Alpha</b> ship?", "session_id": "s"})
    link = sb("chat", "--print", "--session", "s", "/share --yes").out.split()[0]
    page.goto(link)
    expect(page.locator("td").first).to_have_text("Sign the vendor contract")
    expect(page.locator("#title")).to_have_text("When does <b>Alpha</b> ship?")
    page.get_by_text("Click me").click()
    page.screenshot(path=tmp_path / "share.png")
    assert page.evaluate("window.ran") is None and page.locator("main :is(img, script, b)").count() == 0
    assert [one.get_attribute("href") for one in page.locator("a").all()] == [f"{hosted.url}/plan"]
    assert page.locator("pre .k").count() and not page.errors
    assert all(url.startswith(server.url) for url in page.asked)

    sb("serve", "shares", "revoke", link)
    page.reload()
    expect(page.locator("#title")).to_have_text("This link is gone")
    assert page.locator("article").count() == 0


def test_the_app_runs_in_the_browser_for_the_owner_only(server, page, tmp_path):
    drawn = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda data: drawn.append(str(data))))

    def shows(text):
        wait_for(lambda: text in "".join(drawn), lambda seconds: page.wait_for_timeout(1000 * seconds))
        page.wait_for_timeout(700)

    def sign_in(token):
        page.fill("#token", token)
        page.keyboard.press("Enter")

    def apps():
        return [child for child in psutil.Process(server.process.pid).children() if "screen" in child.cmdline()]

    assert page.goto(f"{server.url}/ui").status == 401
    sign_in(create_token("ana@example.com").token)
    expect(page.locator("#problem")).to_contain_text("only for the machine's owner")
    page.screenshot(path=tmp_path / "sign-in.png")
    sign_in(server.token)
    shows("Notes")
    page.keyboard.type("When does Alpha ship?")
    page.keyboard.press("Enter")
    shows("2031-05-14")
    page.screenshot(path=tmp_path / "ui.png")

    drawn.clear()
    with api(server) as client:
        workforce = client.get("/workforces").json()["workforces"][-1]["id"]
    page.goto(f"{server.url}/workforces?id={workforce}&tab=spec")
    shows("schedule")
    page.screenshot(path=tmp_path / "workforce.png")
    assert all(url.startswith((server.url, "data:")) for url in page.asked) and not page.errors

    wait_for(lambda: len(apps()) == 1)
    revoke_token(server.token)
    expect(page.locator("#ended")).to_be_visible()
    wait_for(lambda: not apps())


def test_schemathesis_finds_no_server_error(server, home, tmp_path):
    with api(server) as client:
        client.post("/api/v1/chat", json={"text": "When does Alpha ship?", "session_id": "s"})
        client.post("/api/v1/projects", json={"name": "p"})
        workforce = client.get("/workforces").json()["workforces"][0]["id"]
    # Real ids take requests past the look-ups. No path is added: a made-up one could index this machine.
    known = {"path.session_id": "s", "path.project_id": "p", "path.workforce_id": workforce, "query.follow": "false"}
    config = "[parameters]\n" + "".join(f'"{name}" = "{value}"\n' for name, value in known.items())
    (tmp_path / "schemathesis.toml").write_text(config)
    command = [ROOT / ".real/schemathesis/bin/st", "run", f"{server.url}/openapi.json", "--seed", "1", "--no-color"]
    command += ["-H", f"Authorization: Bearer {server.token}", "--phases", "coverage,fuzzing", "--max-examples", "8"]
    command += ["--checks", "not_a_server_error,status_code_conformance,response_schema_conformance"]
    command += ["--exclude-operation-id", "add_knowledge", "--exclude-operation-id", "delete_session"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    log = home / "state/sb.log"
    assert not log.exists(), log.read_text()
    assert done.returncode == 0, done.stdout.partition("= WARNINGS")[0]
    outcomes = dict(runtime.rows("SELECT outcome, count(*) FROM observation_envelopes GROUP BY 1"))
    assert outcomes["200"] > 100 and "500" not in outcomes
