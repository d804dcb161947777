import json
import subprocess
import sys
from io import StringIO

import pytest
from rich.console import Console

from sbtui.core.usage import Usage
from sbtui.providers import overview
from sbtui.providers.capabilities import ProviderError
from sbtui.providers.catalog import LOCAL, capabilities, open_provider
from sbtui.providers.endpoint import find_endpoint
from sbtui.views import providers as views
from tests.support.model_server import KEY
from tests.support.replies import ask

pytestmark = pytest.mark.usefixtures("model_server")


@pytest.fixture
def configure(home):
    def write(**providers):
        home.mkdir(exist_ok=True)
        (home / "config.yaml").write_text(json.dumps({"providers": providers}))

    return write


def test_the_order_in_which_a_model_is_chosen(monkeypatch, configure):
    def chosen(model=None, last_used=None):
        return open_provider("openai", model, last_used=last_used).capabilities.model

    assert chosen() == "gpt-5.5"
    assert chosen(last_used="last") == "last"
    configure(openai={"model": "configured"})
    assert chosen(last_used="last") == "configured"
    monkeypatch.setenv("SB_OPENAI_MODEL", "variable")
    assert chosen(last_used="last") == "variable"
    assert chosen("openai/named", "last") == "named"


def test_ollama_defaults_to_a_chat_model_on_the_device(model_server):
    model_server.ollama_models = {
        "big:cloud": {"capabilities": ["completion"]},
        "embedder:latest": {"capabilities": ["embedding"]},
        "small:1b": {"capabilities": ["completion"]},
    }
    record = capabilities("ollama")
    assert (record.model, record.on_device, record.tools, record.context_window) == ("small:1b", True, False, 16_384)
    model_server.ollama_models = {}
    assert "ollama pull" in capabilities("ollama").setup


@pytest.mark.parametrize(
    ("name", "model", "words"),
    [
        ("antropic", None, "Did you mean anthropic?"),
        ("gemini", None, "Set GEMINI_API_KEY"),
        ("groq", "any", "Set GROQ_API_KEY"),
        ("bedrock", None, "--model"),
        ("ollama", "absent", "ollama pull absent"),
    ],
)
def test_a_provider_that_is_not_ready_gives_the_step(name, model, words):
    with pytest.raises(ProviderError, match=words) as caught:
        open_provider(name, model)
    record = capabilities(name, model)
    assert (caught.value.kind, record.ready, record.setup) == ("setup", False, str(caught.value))


@pytest.mark.parametrize(
    ("written", "address", "on_device"),
    [
        ("", "http://127.0.0.1:11434", True),
        ("0.0.0.0", "http://127.0.0.1:11434", True),
        (":9000", "http://127.0.0.1:9000", True),
        (" localhost ", "http://localhost:11434", True),
        ("[::1]:9000", "http://[::1]:9000", True),
        ("http://127.0.0.1:11434/v1/", "http://127.0.0.1:11434", True),
        ("192.0.2.7", "http://192.0.2.7:11434", False),
        ("localhost.example.com", "http://localhost.example.com:11434", False),
        ("http://127.0.0.1@example.com", "http://127.0.0.1@example.com", False),
        ("https://ollama.com", "https://ollama.com", False),
    ],
)
def test_ollama_is_judged_by_its_address(monkeypatch, written, address, on_device):
    monkeypatch.setenv("OLLAMA_HOST", written)
    endpoint = find_endpoint("ollama")
    assert (endpoint.address, endpoint.on_device) == (address, on_device)


@pytest.mark.parametrize("written", ["ftp://host", "http://host:port", "two words", "http://[::1", "http://"])
def test_a_wrong_address_is_named(monkeypatch, written):
    monkeypatch.setenv("OPENAI_BASE_URL", written)
    assert "OPENAI_BASE_URL is not an address" in capabilities("openai").setup


@pytest.mark.parametrize("marked", [None, True])
@pytest.mark.parametrize(("name", "details"), [("big:120b-cloud", {}), ("a:cloud", {}), ("b:1", {"remote_host": "x"})])
def test_an_ollama_cloud_model_is_hosted_and_has_no_known_price(model_server, configure, marked, name, details):
    configure(ollama={"on_device": marked})
    model_server.ollama_models[name] = {"capabilities": ["completion"], **details}
    provider = open_provider("ollama", name)
    assert not provider.capabilities.on_device
    assert provider.cost(Usage(prompt_tokens=10)) is None


def test_another_server_is_on_the_device_only_where_it_was_marked(model_server, monkeypatch, configure):
    assert not capabilities("openai").on_device
    configure(openai={"on_device": True}, ollama={"on_device": False})
    assert capabilities("openai").on_device
    assert not capabilities("ollama").on_device
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert not capabilities("openai").on_device
    configure(openai={"on_device": True, "base_url": f"{model_server.url}/v1"})
    assert capabilities("openai").on_device
    monkeypatch.setenv("OPENAI_BASE_URL", "https://gateway.example/v1")
    assert not capabilities("openai").on_device


def test_prices_have_tiers_and_can_be_given(configure, model_server):
    provider = open_provider("openai", "gpt-5.5")
    assert provider.cost(Usage(prompt_tokens=200_000)) == pytest.approx(1)
    assert provider.cost(Usage(prompt_tokens=300_000)) == pytest.approx(3)
    configure(mine={"base_url": model_server.url, "input_price": 2, "output_price": 4})
    usage = Usage(prompt_tokens=1_000_000, cached_tokens=10, completion_tokens=500_000)
    assert open_provider("mine", "any").cost(usage) == pytest.approx(4)


async def test_a_key_command_runs_once_and_its_key_is_kept_nowhere(configure, monkeypatch, tmp_path, home):
    monkeypatch.delenv("OPENAI_API_KEY")
    (tmp_path / "key").write_text(f"{KEY}\nlogin: me\n")
    configure(openai={"key_command": f"echo ran >> {tmp_path}/runs; cat {tmp_path}/key"})
    overview.list_providers()
    assert not (tmp_path / "runs").exists()
    for _ in range(2):
        provider = open_provider("openai", "gpt-4o")
        assert (await ask(provider)).text == "Done."
    assert (tmp_path / "runs").read_text() == "ran\n"
    assert KEY not in repr(provider)
    assert not any(KEY.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


@pytest.mark.parametrize(("command", "words"), [("echo sk-1; echo sk-2 >&2; exit 3", "code 3"), ("true", "nothing")])
def test_a_key_command_that_fails(configure, command, words):
    configure(gemini={"key_command": command})
    with pytest.raises(ProviderError, match=words) as caught:
        open_provider("gemini")
    assert "sk-" not in str(caught.value)


async def test_a_key_as_people_paste_it(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f" {KEY}\r\n")
    assert (await ask(open_provider("openai", "gpt-4o"))).text == "Done."
    monkeypatch.setenv("OPENAI_API_KEY", "sk-abc…")
    with pytest.raises(ProviderError, match="Copy it again"):
        open_provider("openai")


def test_health_asks_the_servers(model_server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-wrong")
    records = {record.provider: record for record in overview.provider_health().providers}
    assert [name for name, record in records.items() if record.ready] == ["local", "openai", "ollama"]
    assert records["anthropic"].setup == "anthropic did not accept the API key. Check ANTHROPIC_API_KEY."
    model_server.stop()
    assert "cannot be reached" in overview.check_provider("openai").setup
    assert "ollama serve" in overview.check_provider("ollama").setup
    assert model_server.requests == []


def test_models_are_discovered_or_else_the_fallback(model_server, configure):
    model_server.models.append("text-embedding-3-small")
    configure(mine={"base_url": f"{model_server.url}/v1", "key_env": "OPENAI_API_KEY"})
    for name in ("openai", "anthropic", "mine"):
        found = overview.list_models(name)
        assert (found.source, found.models) == ("discovered", ["gpt-4o", "scripted"])
    assert capabilities("mine").model == "gpt-4o"
    model_server.stop()
    fallback = overview.list_models("anthropic")
    assert fallback.source == "fallback"
    assert "claude-sonnet-5-5" in fallback.models
    assert "cannot be reached" in fallback.reason


def test_the_list_can_be_filtered():
    def names(matching):
        return [record.provider for record in overview.list_providers(matching).providers]

    assert names("") == ["local", "openai", "anthropic", "ollama", "gemini", "openrouter"]
    assert names("Claude") == ["anthropic"]
    assert names("on-device") == ["local", "ollama"]
    assert overview.list_providers("local").providers == [LOCAL]


def test_the_first_start_finds_ollama_models_and_keys(monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert [(found.provider, found.model, found.detail) for found in overview.find_providers()] == [
        ("ollama", "scripted:latest", "on this device"),
        ("openai", "gpt-5.5", "OPENAI_API_KEY is set"),
    ]


def test_a_servers_names_are_shown_as_text(model_server):
    model_server.ollama_models = {"[bold]\x1b[2J:1": {"capabilities": ["completion"]}}
    listed = overview.list_providers()
    for view in (views.matrix(listed), views.health(listed), views.models(overview.list_models("ollama"))):
        Console(file=(shown := StringIO()), width=200).print(view)
        assert "[bold]␛[2J:1" in shown.getvalue()


def test_the_caller_imports_no_litellm():
    script = (
        "import sys; from sbtui.providers import catalog, overview; import sbtui.cli.providers, sbtui.views.providers;"
        "overview.list_providers(); catalog.open_provider('openai');"
        "import asyncio; from sbtui.commands.table import run_command; from sbtui.agent.chat import Chat, Session;"
        "asyncio.run(run_command(Chat(Session(), {}, False), '/providers')); print('litellm' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"


def test_the_commands(sb):
    assert sb("providers", "list", "ready", "--json").json["providers"][0]["model"] == "local-echo"
    assert "GEMINI_API_KEY" in sb("providers", "health", "gemini", code=1).out


def test_an_address_with_a_password_is_refused_and_never_shown(sb, dead_address):
    saved = sb("config", "set", "providers.llama.cpp.base_url", dead_address.replace("//", "//me:hunter2@"))
    health = sb("providers", "health", "llama.cpp", code=1)
    assert "providers.llama.cpp.base_url holds a password" in health.out
    assert "<hidden>@" in saved.out
    assert "hunter2" not in saved.out + health.out
