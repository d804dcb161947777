"""Outside programs, as `ops/test --real` installs them under .real/."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import httpx
import pytest
from huggingface_hub import snapshot_download

OLLAMA = Path(__file__).parents[2] / ".real/ollama/bin/ollama"
# The model's own chat format, which an import from safetensors does not bring along. Several threads wait for each
# other by spinning, which is very slow on a busy machine.
MODELFILE = '''FROM {folder}
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER temperature 0
PARAMETER num_predict 40
PARAMETER num_thread 1
'''


@pytest.fixture(scope="session")
def ollama_server(tmp_path_factory):
    """The address of an Ollama of our own, which has SmolLM2-135M-Instruct as `smollm`."""
    folder = tmp_path_factory.mktemp("ollama")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "OLLAMA_HOST": address,
        "OLLAMA_MODELS": str(folder / "models"),
        "OLLAMA_NO_CLOUD": "1",
    }
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen([OLLAMA, "serve"], env=environment, stdout=output, stderr=output)
    try:
        weights = folder / "weights"
        snapshot = snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=["*.safetensors", "*.json"])
        shutil.copytree(snapshot, weights)  # Ollama refuses the cache's links
        (folder / "Modelfile").write_text(MODELFILE.format(folder=weights))
        while not answers(address):
            assert server.poll() is None, log.read_text()
            time.sleep(0.1)
        made = subprocess.run([OLLAMA, "create", "smollm"], cwd=folder, env=environment, capture_output=True, text=True)
        assert made.returncode == 0, made.stderr
        yield address
    finally:
        server.terminate()
        server.wait()
        shutil.rmtree(folder)


@pytest.fixture
def ollama(ollama_server, home, monkeypatch):
    """Points the provider `ollama` at that server."""
    monkeypatch.setenv("OLLAMA_HOST", ollama_server)
    return ollama_server


def answers(address):
    try:
        return httpx.get(f"http://{address}", trust_env=False).is_success
    except httpx.TransportError:
        return False
