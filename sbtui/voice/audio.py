"""Sound as this package holds it: one channel of 16-bit samples, in memory only."""

import io
import wave
from typing import IO

import numpy as np
from numpy.typing import NDArray

from sbtui.core.errors import SbError

Samples = NDArray[np.int16]
HEARING_RATE = 16_000
SPEAKING_RATE = 24_000
FULL_SCALE = 32_768
LONGEST_FILE_MINUTES = 120


def decode(file: IO[bytes], name: str, rate: int) -> Samples:
    """Any format that FFmpeg reads."""
    import av

    resampler, sound = av.AudioResampler("s16", "mono", rate), bytearray()
    try:
        # A playlist names other files and addresses. With no protocol allowed, none of them is opened.
        with av.open(file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore") as container:
            for frame in container.decode(audio=0):
                sound += b"".join(piece.to_ndarray().tobytes() for piece in resampler.resample(frame))
                if len(sound) > LONGEST_FILE_MINUTES * 60 * rate * 2:
                    raise SbError(f"{name} is over the limit of {LONGEST_FILE_MINUTES} minutes. Split it.")
            sound += b"".join(piece.to_ndarray().tobytes() for piece in resampler.resample(None))
    except (av.FFmpegError, IndexError, ValueError, OSError):
        raise SbError(f"{name} is not audio, or is damaged. WAV, MP3, M4A, FLAC and Ogg all work.") from None
    return np.frombuffer(sound, np.int16)


def as_wav(samples: Samples, rate: int) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(samples.tobytes())
    return file.getvalue()


def as_floats(samples: Samples) -> NDArray[np.float32]:
    return np.divide(samples, FULL_SCALE, dtype=np.float32)


def loudness(samples: Samples) -> float:
    """The root mean square, from 0 to 1."""
    floats = as_floats(samples)
    return float(np.sqrt(floats @ floats / len(floats)))
