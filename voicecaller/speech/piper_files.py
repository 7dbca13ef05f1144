"""Find a Piper voice's two files, or download them from Piper's model hub."""

import importlib.util
import os
from pathlib import Path

from voicecaller import folders
from voicecaller.models.download import (
    DownloadError,
    RemoteFile,
    download,
    progress_bar,
    sole_writer,
)
from voicecaller.speech.engine import SpeechError

HUB = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
# The size and SHA-256 of each voice's model, then of its settings. The first is the default.
VOICES = {
    "en_US-ljspeech-medium": (
        (63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
        (4_972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ),
    "en_US-john-medium": (
        (63_531_379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
        (4_965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
    ),
    "en_GB-cori-high": (
        (114_219_352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
        (4_963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
    ),
}


def is_piper(name: str) -> bool:
    return name.lower().partition(":")[0] == "piper" or name.lower().endswith(".onnx")


def piper_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def installed_voice(name: str) -> Path | None:
    """The voice's model file, or None if it has yet to be downloaded."""
    if not piper_installed():
        raise SpeechError(
            "Piper is not installed. Install voicecaller with its piper extra, "
            "or choose another voice."
        )
    if not name.lower().endswith(".onnx"):
        model = _cached(name)
        return model if all(map(os.path.isfile, _files(model))) else None
    model = Path(os.path.expanduser(name.removeprefix("piper:"))).absolute()
    for file in _files(model):
        if not os.path.isfile(file):
            raise SpeechError(f"The Piper voice needs the file {file}, which does not exist.")
    return model


def download_voice(name: str) -> Path:
    model = _cached(name)
    locale, speaker, quality = model.stem.split("-")
    try:
        with sole_writer(model) as scratch, progress_bar("the voice") as progress:
            for file, (size, sha256) in zip(_files(model), VOICES[model.stem], strict=True):
                url = f"{HUB}/en/{locale}/{speaker}/{quality}/{file.name}"
                if not file.is_file():
                    report = progress if file == model else lambda share: None
                    download(RemoteFile((url,), size, sha256), scratch / file.name, report)
                    (scratch / file.name).rename(file)
    except DownloadError as cause:
        raise SpeechError(
            f"The Piper voice could not be downloaded: {cause}. "
            "Try again when online, or choose another voice."
        ) from cause
    return model


def _files(model: Path) -> tuple[Path, Path]:
    return model, Path(f"{model}.json")


def _cached(name: str) -> Path:
    wanted = name.partition(":")[2].strip()
    for known in VOICES:
        if wanted.lower() in known.lower():
            return folders.cache().absolute() / "voices" / f"{known}.onnx"
    raise SpeechError(
        f"There is no Piper voice called {wanted}. "
        f"Choose {', '.join(VOICES)}, or give the path of an .onnx file."
    )
