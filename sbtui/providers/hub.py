"""Model files from Hugging Face, kept in its usual cache. Once they are there, nothing here touches the network."""

import os
from pathlib import Path

from sbtui.providers.loading import ModelUnavailable

PROBE_SECONDS = 3
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def cache_dir() -> Path:
    """Where `huggingface_hub` keeps models, worked out without its half-second import."""
    home = os.environ.get("HF_HOME") or Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    return Path(os.environ.get("HF_HUB_CACHE") or Path(home, "hub")).expanduser()


def model_dir(repository: str) -> Path:
    return cache_dir() / f"models--{repository.replace('/', '--')}"


def fetch(repository: str, revision: str, names: list[str]) -> list[Path]:
    snapshot = model_dir(repository) / "snapshots" / revision
    missing = [name for name in names if not (snapshot / name).exists()]
    if missing:
        from huggingface_hub import hf_hub_download
        from huggingface_hub.utils.tqdm import disable_progress_bars

        disable_progress_bars()
        check_reachable(repository, missing[0], revision)
        try:
            for name in missing:
                hf_hub_download(repository, name, revision=revision, cache_dir=cache_dir())
        except Exception as error:  # the network, the hub or the disk
            raise ModelUnavailable(
                f"The download of {repository} failed ({type(error).__name__}). "
                f"Check the network and the space in {cache_dir()}, then run `sb ingest`."
            ) from error
    return [snapshot / name for name in names]


def check_reachable(repository: str, name: str, revision: str | None = None) -> None:
    """Fails quickly where a download would retry for half a minute."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    try:
        get_hf_file_metadata(hf_hub_url(repository, name, revision=revision), timeout=PROBE_SECONDS)
    except HfHubHTTPError as error:
        raise ModelUnavailable(
            f"Hugging Face did not give the model {repository} (HTTP {error.response.status_code}). "
            "Check its name with `sb config show`, or try again later."
        ) from error
    except Exception as error:  # its HTTP client's errors, or offline mode
        raise ModelUnavailable(
            f"The model {repository} is not on this machine, and Hugging Face cannot be reached. "
            "Run `sb ingest` once with a network."
        ) from error
