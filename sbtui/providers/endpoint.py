"""Where a provider is, what key it takes, and whether it is on this device."""

import os
import re
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from sbtui.core.config import load_settings
from sbtui.core.errors import UsageError
from sbtui.core.settings import ProviderSettings
from sbtui.core.text import did_you_mean
from sbtui.providers import prices
from sbtui.providers.capabilities import ProviderError

KEY_COMMAND_SECONDS = 60
OLLAMA_PORT = 11434
CLOUDS = ("bedrock", "sagemaker", "vertex_ai")
SIGN_IN_VARIABLE = re.compile("KEY|TOKEN|JWT")


@dataclass(frozen=True)
class Service:
    route: str
    """litellm's name for it."""
    address: str = ""
    address_variables: tuple[str, ...] = ()
    key_variables: tuple[str, ...] = ()
    default_model: str = ""


SERVICES = {
    "openai": Service(
        "openai", "https://api.openai.com/v1", ("OPENAI_BASE_URL", "OPENAI_API_BASE"), ("OPENAI_API_KEY",), "gpt-5.5"
    ),
    "anthropic": Service(
        "anthropic",
        "https://api.anthropic.com",
        ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_BASE"),
        ("ANTHROPIC_API_KEY",),
        "claude-sonnet-5-5",
    ),
    "ollama": Service(
        "ollama_chat", f"http://127.0.0.1:{OLLAMA_PORT}", ("OLLAMA_HOST", "OLLAMA_API_BASE"), ("OLLAMA_API_KEY",)
    ),
    "gemini": Service(
        "gemini",
        "https://generativelanguage.googleapis.com/v1beta",
        ("GEMINI_API_BASE",),
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        "gemini-3.8-flash",
    ),
    "openrouter": Service(
        "openrouter",
        "https://openrouter.ai/api/v1",
        ("OPENROUTER_API_BASE",),
        ("OPENROUTER_API_KEY",),
        "openrouter/auto",
    ),
}
# Plain chat completions. Under litellm's `openai` route a server would be sent OpenAI's key and, for some model
# names, another API.
COMPATIBLE_SERVER = Service("hosted_vllm")
_keys_by_command: dict[str, str] = {}


@dataclass(frozen=True)
class Endpoint:
    name: str
    service: Service
    settings: ProviderSettings
    address: str
    """The one address that is judged and used. Empty for the providers whose address only litellm knows."""

    @property
    def place(self) -> str:
        """The name and address for a message, without any password or token that the address holds."""
        return f"{self.name} at {urlsplit(self.address).netloc.rpartition('@')[2]}" if self.address else self.name

    @property
    def loopback(self) -> bool:
        name = urlsplit(self.address).hostname or ""
        try:
            return ip_address(name).is_loopback
        except ValueError:
            return name == "localhost"

    @property
    def official(self) -> bool:
        """Whether this is the company's own service."""
        own = urlsplit(self.service.address).hostname
        return not self.loopback and urlsplit(self.address).hostname in (own, None, "ollama.com")

    @property
    def on_device(self) -> bool:
        if self.settings.on_device is None:
            return self.name == "ollama" and self.loopback
        # The mark does not follow a provider that a variable has moved, or that has fallen back to its company.
        moved = self.settings.base_url and self.address != _address(self.name, self.settings.base_url)
        return self.settings.on_device and not self.official and not moved

    @property
    def key_variables(self) -> tuple[str, ...]:
        return (self.settings.key_env,) if self.settings.key_env else self.service.key_variables

    @property
    def key_variable(self) -> str:
        """The variable that holds the key now, if any does."""
        return next((name for name in self.key_variables if os.environ.get(name, "").strip()), "")

    @property
    def key_source(self) -> str:
        if not self.key_variable and self.settings.key_command:
            return f"providers.{self.name}.key_command"
        return self.key_variable or next(iter(self.key_variables), f"providers.{self.name}.key_env")

    @property
    def _litellm_may_sign_in(self) -> bool:
        """Its other providers each have their own variables, named after them, or use a cloud's credential files."""
        prefix = variable_stem(self.name).partition("_")[0]
        has_variables = any(name.startswith(prefix) and SIGN_IN_VARIABLE.search(name) for name in os.environ)
        return self.name not in SERVICES and (has_variables or self.name.startswith(CLOUDS))

    def check_has_key(self) -> None:
        """Runs no command. A server of the user's own may need no key."""
        needed = self.settings.key_env or (self.official and not self._litellm_may_sign_in)
        if needed and not self.key_variable and not self.settings.key_command:
            raise ProviderError(
                f"{self.name} has no API key. Set {self.key_variables[0]}, "
                f"or `sb config set providers.{self.name}.key_command COMMAND` with a command that prints it.",
                "setup",
            )

    def key(self) -> str:
        self.check_has_key()
        key = os.environ[self.key_variable].strip() if self.key_variable else self._key_from_command()
        if not (key.isascii() and key.isprintable()):
            raise ProviderError(f"The key in {self.key_source} has characters that no key has. Copy it again.", "setup")
        return key

    def forget_key(self) -> None:
        _keys_by_command.pop(self.settings.key_command or "", None)

    def _key_from_command(self) -> str:
        """The command's first line, as `pass` prints it. It is kept in memory, so that a vault is unlocked once."""
        command = self.settings.key_command
        if not command or command in _keys_by_command:
            return _keys_by_command.get(command or "", "")
        import subprocess

        try:
            done = subprocess.run(
                command, shell=True, input=b"", capture_output=True, timeout=KEY_COMMAND_SECONDS, check=False
            )
        except subprocess.TimeoutExpired:
            fault = f"took over {KEY_COMMAND_SECONDS} seconds"
        else:
            key = done.stdout.decode(errors="replace").strip().partition("\n")[0].strip()
            if key and not done.returncode:
                return _keys_by_command.setdefault(command, key)
            fault = f"failed with exit code {done.returncode}" if done.returncode else "printed nothing"
        raise ProviderError(f"{self.key_source} {fault}. Run it in a shell to see why.", "setup")


def listed_names() -> list[str]:
    """`local`, the main services, those in the config, and litellm's others that have a key in the environment."""
    keyed = [name for name in prices.provider_names() if any(map(os.environ.get, _service(name).key_variables))]
    return list(dict.fromkeys(["local", *SERVICES, *load_settings().providers, *keyed]))


def find_endpoint(name: str) -> Endpoint:
    settings = load_settings().providers.get(name) or ProviderSettings()
    if settings.base_url and not prices.models_of(name):
        service = COMPATIBLE_SERVER
    elif name in prices.provider_names():
        service = _service(name)
    else:
        nearest = did_you_mean(name.lower(), [*listed_names(), *prices.provider_names()])
        raise ProviderError(
            f"Unknown provider: {name}.{nearest if name not in load_settings().providers else ''}\n"
            f"See `sb providers list`, or give your own server's address in providers.{name}.base_url.",
            "setup",
        )
    variable = next((variable for variable in service.address_variables if os.environ.get(variable, "").strip()), "")
    origin = variable or f"providers.{name}.base_url"
    try:
        address = _address(name, os.environ.get(variable) or settings.base_url or service.address)
    except ValueError:
        raise ProviderError(f"{origin} is not an address. Write it like http://localhost:8080/v1.", "setup") from None
    if urlsplit(address).password:
        advice = f"Take it out, and name the variable that holds the key in providers.{name}.key_env."
        raise ProviderError(f"{origin} holds a password. {advice}", "setup")
    return Endpoint(name, service, settings, address)


def check_name(name: str) -> None:
    """Refuses a mistyped provider before it is saved anywhere. One that is only not ready passes."""
    if name != "local" and name not in SERVICES and name not in load_settings().providers:
        try:
            find_endpoint(name)
        except ProviderError as error:
            raise UsageError(str(error)) from None


def variable_stem(name: str) -> str:
    return re.sub(r"\W", "_", name.upper())


def _service(name: str) -> Service:
    stem = variable_stem(name)
    keys = tuple(dict.fromkeys([f"{stem}_API_KEY", f"{stem.replace('_', '')}_API_KEY"]))
    return SERVICES.get(name) or Service(name, "", (f"{stem}_API_BASE",), keys)


def _address(name: str, text: str) -> str:
    """A whole address from one as people write it: `localhost:8080/v1`, or for Ollama `0.0.0.0` or `:11434`."""
    text = text.strip().strip("\"'")
    if not text:
        return ""
    parts = urlsplit(text if "://" in text else f"http://{text}")
    if parts.scheme not in ("http", "https") or not parts.netloc or re.search(r"\s", text):
        raise ValueError(text)
    port = parts.port or (OLLAMA_PORT if name == "ollama" and "://" not in text else None)
    # An address to listen on everywhere, which a server's variable often holds, is reached through loopback.
    if parts.hostname in (None, "0.0.0.0", "::"):
        parts = parts._replace(netloc="127.0.0.1")
    if port and not parts.port:
        parts = parts._replace(netloc=f"{parts.netloc.removesuffix(':')}:{port}")
    path = parts.path.rstrip("/")
    return parts._replace(path=path.removesuffix("/v1") if name in ("ollama", "anthropic") else path).geturl()
