"""A Piper voice, inside the child process."""

import io
import json
import os
import wave
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from voicecaller.errors import UserError

STRETCH = 1.1  # The voices were trained on audiobooks, which are brisk for a kitchen.
SENTENCE_GAP_S = 0.25


def warm_up(model: str) -> None:
    """Load before the first request. That request reports whatever goes wrong."""
    with suppress(Exception):
        _load(model)


def render(model: str, text: str, rate: float) -> bytes:
    """A WAV file."""
    from piper import SynthesisConfig

    voice = _load(model)
    # Without noise the same text always gives the same sound.
    manner = SynthesisConfig(length_scale=STRETCH / rate, noise_scale=0.0, noise_w_scale=0.0)
    gap = bytes(2) * int(voice.config.sample_rate * SENTENCE_GAP_S / rate)
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
        sound.writeframes(gap.join(c.audio_int16_bytes for c in voice.synthesize(text, manner)))
    return file.getvalue()


@cache
def _load(model: str) -> Any:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    # Piper's own loader takes every core, and hearing needs one.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = max(1, min(4, (os.cpu_count() or 1) - 1))
    options.enable_cpu_mem_arena = False
    onnxruntime.disable_telemetry_events()
    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    except Exception as error:
        raise UserError(
            f"The Piper voice {model} is damaged or is not a voice. Delete it and fetch it again."
        ) from error
    return PiperVoice(session=session, config=config)
