"""Every setting, with its default."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from sbtui.core.health import HealthSettings
from sbtui.core.model import Strict
from sbtui.core.outside_settings import Address, OutsideSettings
from sbtui.core.voice_settings import VoiceSettings


def _on_off(value: Any) -> Any:
    """YAML reads a bare `on` or `off` as a boolean."""
    return ("on" if value else "off") if isinstance(value, bool) else value


def _listed(value: Any) -> Any:
    """One value where a list is expected means a list of one."""
    return [value] if isinstance(value, str) else value


WebMode = Annotated[Literal["on", "off", "auto"], BeforeValidator(_on_off)]
ThinkLevel = Annotated[Literal["off", "low", "medium", "high"], BeforeValidator(_on_off)]
PermissionMode = Literal["plan", "ask", "auto_edit", "bypass"]
ApprovalMode = Literal["read_only", "safe", "full"]
ChatMode = Literal["ask", "plan", "decide", "reflect", "execute", "brief"]
KnowledgeMode = Literal["retrieval", "preview"]
Names = Annotated[list[str], BeforeValidator(_listed)]


class TurnSettings(Strict):
    """What a profile, a flag or a slash command can change for one session."""

    provider: str = "local"
    model: str | None = None
    agent_profile: str = "general"
    project: str = ""
    knowledge_mode: KnowledgeMode | None = Field(None, description="in place of the project's own")
    web: WebMode = "off"
    think_level: ThinkLevel = "off"
    top_k: int = Field(8, ge=1, le=200)
    max_steps: int = Field(30, ge=1)
    timeout_s: float = Field(600, gt=0)
    permission_mode: PermissionMode = "ask"
    approval_mode: ApprovalMode = "safe"
    chat_mode: ChatMode = "ask"
    tool_sets: Names = ["research"]
    confirm_tools: Names = []
    reflect_every: int = Field(0, ge=0)
    subagents: bool = False
    failover: bool = False
    stream: bool = True
    antahkarana: bool = True
    health: HealthSettings = Field(default_factory=HealthSettings)


class ProviderSettings(Strict):
    """Changes a known provider, or names one more OpenAI-compatible server."""

    base_url: Address | None = None
    model: str | None = None
    key_env: str | None = None
    key_command: str | None = None
    on_device: bool | None = None
    context_window: int | None = Field(None, ge=512)
    tools: bool | None = None
    input_price: float | None = Field(None, ge=0, description="US dollars a million tokens")
    output_price: float | None = Field(None, ge=0, description="US dollars a million tokens")


class EmbeddingSettings(Strict):
    model: str = "all-MiniLM-L6-v2"


class SearchSettings(Strict):
    reranker: str | None = None


class PrivacySettings(Strict):
    private: Names = []


class LoopSettings(Strict):
    exclude: Names = []


class CodexSettings(Strict):
    command: str = "codex"
    args: Names = []
    full_auto: bool = False


class Settings(TurnSettings, OutsideSettings):
    theme: str = "secondbrain"
    keys: dict[str, str] = {}
    providers: dict[str, ProviderSettings] = {}
    failover_providers: Names = Field([], description="each `provider` or `provider/model`, in the order to try them")
    embedding: EmbeddingSettings = Field(default_factory=EmbeddingSettings)
    search: SearchSettings = Field(default_factory=SearchSettings)
    privacy: PrivacySettings = Field(default_factory=PrivacySettings)
    codex: CodexSettings = Field(default_factory=CodexSettings)
    loops: LoopSettings = Field(default_factory=LoopSettings)
    voice: VoiceSettings = Field(default_factory=VoiceSettings)
