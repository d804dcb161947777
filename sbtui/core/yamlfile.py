"""YAML that people write: bounded while it is read, and faults named with their line."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from sbtui.core import limits
from sbtui.core.decoding import decode
from sbtui.core.errors import SbError, describe

Model = TypeVar("Model", bound=BaseModel)


class _NoRepeats(yaml.CSafeLoader):
    """PyYAML lets a repeated key silently replace the first, which could drop a privacy pattern."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


def check_bounds(text: str) -> None:
    """Raises `yaml.YAMLError` if `text` nests too deeply or its aliases would expand too far."""
    sizes: dict[str | None, int] = {}
    open_collections: list[tuple[str | None, int]] = []
    values = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_collections.pop()
            sizes[anchor] = values - before
        if len(open_collections) > limits.YAML_DEPTH:
            problem = f"it nests deeper than the limit of {limits.YAML_DEPTH}"
        elif values > limits.YAML_VALUES:
            problem = f"with its aliases expanded it is over the limit of {limits.YAML_VALUES:,} values"
        else:
            continue
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]


def read_yaml(path: Path) -> tuple[dict[str, Any], str]:
    """The file's mapping, and its text."""
    limits.check_size(str(path), path.stat().st_size, limits.YAML_BYTES)
    try:
        text = decode(path.read_bytes())
        check_bounds(text)
        values = yaml.load(text, _NoRepeats)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SbError(f"{path}, line {line}: {error.problem}. Fix the YAML there.") from None
    except (yaml.YAMLError, ValueError, SbError) as error:
        raise SbError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(values, dict | None):
        raise SbError(f"{path}, line 1: expected `name: value` lines.")
    return values or {}, text


def load_model(path: Path, model: type[Model]) -> Model:
    values, text = read_yaml(path)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        line = line_of(text, error.errors()[0]["loc"])
        raise SbError(f"{path}, line {line}: {describe(error)}. Correct that line, or remove it.") from None


def line_of(text: str, keys: tuple[int | str, ...]) -> int:
    node = marked = yaml.compose(text, yaml.CSafeLoader)
    for key in keys:
        if isinstance(node, yaml.MappingNode):
            marked, node = next((pair for pair in node.value if pair[0].value == key), (marked, None))
        elif isinstance(node, yaml.SequenceNode) and isinstance(key, int):
            marked = node = node.value[key]
    return int(marked.start_mark.line) + 1 if marked else 1
