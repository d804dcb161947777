"""Finds the speech models: in a folder that the user names, or on Hugging Face, from where they are fetched once."""

import re
from collections.abc import Callable
from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.providers import hub

PIPER_VOICES = "rhasspy/piper-voices"
WHISPER_FILES = ["config.json", "generation_config.json", "preprocessor_config.json", "tokenizer.json", "vocabulary.*"]
WHISPER_WEIGHTS = ["model.bin", "model.safetensors"]
"""Ready for CTranslate2, or as OpenAI publishes them."""
_PIPER_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")

Tell = Callable[[str], None]
"""Tells the user of a download. Where there is none to tell with, nothing is downloaded."""


class NotFetched(SbError):
    pass


def whisper_folder(name: str, tell: Tell | None) -> Path:
    def is_whole(folder: Path) -> bool:
        has_weights = any((folder / weights).exists() for weights in WHISPER_WEIGHTS)
        needed = ["config.json", "tokenizer.json", "model.bin" if (folder / "model.bin").exists() else WHISPER_FILES[1]]
        return has_weights and all((folder / file).exists() for file in needed)

    folder = Path(name).expanduser()
    if not folder.is_dir() and _REPOSITORY.fullmatch(name):
        folder = _snapshot(name, [*WHISPER_FILES, *WHISPER_WEIGHTS], is_whole, "stt_model", tell)
    if not is_whole(folder):
        raise SbError(
            f"{name} is not a Whisper model. Set voice.stt_model to a name such as openai/whisper-base, "
            "or to a folder with such a model's files."
        )
    return folder


def piper_file(name: str, tell: Tell | None) -> Path:
    def is_whole(file: Path) -> bool:
        return file.is_file() and Path(f"{file}.json").is_file()

    file = Path(name).expanduser()
    if file.is_dir():
        file = min(file.glob("*.onnx"), default=file)
    elif parts := _PIPER_NAME.fullmatch(name):
        path = f"{parts[2]}/{parts[1]}/{parts[3]}/{parts[4]}/{name}.onnx"
        file = _snapshot(PIPER_VOICES, [path, f"{path}.json"], lambda at: is_whole(at / path), "tts_model", tell) / path
    if not is_whole(file):
        raise SbError(
            f"{name} is not a Piper voice. Set voice.tts_model to a name such as en_US-ljspeech-medium, "
            "or to an .onnx file with its .onnx.json beside it."
        )
    return file


def _snapshot(
    repository: str, names: list[str], is_whole: Callable[[Path], bool], setting: str, tell: Tell | None
) -> Path:
    """A model that is in the cache is used without a word to the network."""
    for folder in sorted((hub.model_dir(repository) / "snapshots").glob("*")):
        if is_whole(folder):
            return folder
    if not tell:
        raise NotFetched(f"{repository} has not been downloaded. Start voice once with a network.")
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    try:
        hub.check_reachable(repository, names[0])
        tell(f"Downloading {repository}, only this once…")
        return Path(snapshot_download(repository, allow_patterns=names, cache_dir=hub.cache_dir()))
    except Exception as error:  # the network, the hub or the disk
        raise SbError(
            f"The speech model could not be fetched from {repository} on Hugging Face. "
            f"Check the network and the name in voice.{setting}, which may also be a folder."
        ) from error
