"""A workforce as its YAML says it. Whether its values are allowed is judged in `checks`."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from sbtui.core.model import Strict
from sbtui.core.settings import Names

MOST_ROLES = 50


def _schedule(value: Any) -> Any:
    """YAML reads a bare `off` as false."""
    return "manual" if value is None or value is False or value in ("", "off") else value


def _text(value: Any) -> Any:
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else value


class ProjectSelector(Strict):
    active: bool = True
    """Whether archived projects are left out."""
    limit: int | None = Field(None, ge=1)

    def __str__(self) -> str:
        count = str(self.limit or "all")
        return f"{count} active" if self.active else count


class ProviderPolicy(Strict):
    primary: str = "local"


class Role(Strict):
    id: str
    goal: str
    engine: str = "native"
    runner_kind: str = "chat"
    provider: str | None = None
    permission_mode: str = "ask"
    approval_mode: str = "ask"
    write_capable: bool = False
    skills: Names = []
    toolsets: Names = ["research", "projects"]
    depends_on: Names = []
    ownership_scope: Names = []
    shared_context: Names = []
    expected_outputs: Names = []
    acceptance_criteria: Names = []
    consumes_artifacts: Names = []
    produces_artifacts: Names = []


class Spec(Strict):
    id: str
    version: Annotated[str, BeforeValidator(_text)] = "1"
    title: Annotated[str, BeforeValidator(_text)]
    description: str = ""
    project_selector: ProjectSelector = Field(default_factory=ProjectSelector)
    schedule: Annotated[str, BeforeValidator(_schedule)] = "manual"
    provider_policy: ProviderPolicy = Field(default_factory=ProviderPolicy)
    roles: list[Role] = Field(min_length=1, max_length=MOST_ROLES)

    def provider_of(self, role: Role) -> str:
        return role.provider or self.provider_policy.primary

    def waves(self) -> list[list[Role]]:
        """The roles in the order that they can run. One in or behind a circle of dependencies is in no wave."""
        waves: list[list[Role]] = []
        placed: set[str] = set()
        while ready := [role for role in self.roles if role.id not in placed and placed.issuperset(role.depends_on)]:
            waves.append(ready)
            placed.update(role.id for role in ready)
        return waves
