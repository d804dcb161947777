"""SecondBrain: ask your notes in the terminal and get answers you can check."""

import os

__version__ = "0.1.0"

# ONNX Runtime, under the embedder and the speech models, reports to Microsoft unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
