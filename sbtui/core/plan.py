"""A plan: what a turn in plan mode leaves for `/apply` to carry out."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BeforeValidator, Field

from sbtui.core.model import Record


class Step(Record):
    title: str = Field(validation_alias=AliasChoices("title", "step"))
    status: Literal["pending", "in_progress", "completed"] = "pending"


def _from_title(value: Any) -> Any:
    return {"title": value} if isinstance(value, str) else value


class Plan(Record):
    goal: str = ""
    summary: str = ""
    steps: list[Annotated[Step, BeforeValidator(_from_title)]] = Field(min_length=1)
    expected_changes: list[str] = Field([], description="The files that will change")
    worker_hints: list[str] = Field([], description="Parts that could be handed to a sub-agent")
    verification: list[str] = Field([], description="Commands or checks that show it worked")
    risks: list[str] = []
    assumptions: list[str] = []

    def as_text(self) -> str:
        lines = [f"Goal: {self.goal}", self.summary]
        lines += [f"{number}. {step.title}" for number, step in enumerate(self.steps, 1)]
        for heading, items in self.sections().items():
            lines += [f"{heading}:", *(f"- {item}" for item in items)]
        return "\n".join(filter(None, lines))

    def sections(self) -> dict[str, list[str]]:
        """The lists that follow the steps and are not empty, by heading."""
        names = ("expected_changes", "verification", "worker_hints", "risks", "assumptions")
        return {name.replace("_", " ").capitalize(): getattr(self, name) for name in names if getattr(self, name)}
