"""Changes one setting in `config.yaml`, keeping the user's comments and order."""

from io import BytesIO

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from sbtui.core.config import Values, config_path, keys_of, parse_setting
from sbtui.core.errors import SbError
from sbtui.core.files import write_atomically
from sbtui.core.home import state_dir
from sbtui.core.locks import lock
from sbtui.core.yamlfile import read_yaml


def save_setting(key: str, text: str) -> None:
    """`key` is dotted, and `text` is the value as typed. It works on a config with a wrong value, to mend it."""
    values = parse_setting(keys_of(key), text, origin="Not saved")
    path, yaml, written = config_path(), YAML(), BytesIO()
    # The config is read as YAML 1.1, where a bare `no` or `off` is not text, so such text must be quoted.
    yaml.preserve_quotes, yaml.version = True, (1, 1)
    with lock(state_dir("locks") / "config.lock"):
        old, before = read_yaml(path) if path.exists() else ({}, "")
        try:
            document = yaml.load(before) if old else {}
        except YAMLError as error:
            raise SbError(f"{path} cannot be edited: {' '.join(str(error).split())[:200]}") from None
        if key == "provider" and document.get(key, text) != text:
            document.pop("model", None)  # it was the other provider's
        _put(document, keys_of(key), values)
        yaml.dump(document, written)
        comments = b"" if old or not before.strip() else f"{before.rstrip()}\n".encode()
        write_atomically(path, comments + written.getvalue().replace(b"%YAML 1.1\n---\n", b"", 1), mode=0o600)


def _put(document: Values, keys: list[str], values: Values) -> None:
    key, *inner = keys
    if inner and isinstance(document.get(key), dict):
        _put(document[key], inner, values[key])
    else:
        document[key] = values[key]
