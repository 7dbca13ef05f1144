"""Find the Vosk model's folder, or download it. Vosk itself is slow to import and not needed."""

import os
import shutil
import zipfile
from pathlib import Path

from voicecaller import folders
from voicecaller.download import DownloadError, Progress, RemoteFile, download, sole_writer
from voicecaller.errors import UserError

NAME = "vosk-model-small-en-us-0.15"
ARCHIVE = RemoteFile(
    urls=(
        f"https://alphacephei.com/vosk/models/{NAME}.zip",
        f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{NAME}.zip",
    ),
    size=41_205_931,
    sha256="30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)
SYSTEM_MODELS = Path("/usr/share/vosk")
# Without one of these, Vosk aborts the process or silently ignores grammars.
PARTS = (
    "am/final.mdl",
    "conf/mfcc.conf",
    "conf/model.conf",
    "graph/Gr.fst",
    "graph/HCLr.fst",
    "graph/disambig_tid.int",
    "ivector/final.dubm",
    "ivector/final.ie",
    "ivector/final.mat",
    "ivector/global_cmvn.stats",
    "ivector/online_cmvn.conf",
    "ivector/splice.conf",
)


def installed_model(chosen: Path | None) -> Path | None:
    """The chosen folder, else VOICECALLER_MODEL, else a small English model in a usual place."""
    if chosen is not None:
        return _checked(chosen)
    if named := os.environ.get("VOICECALLER_MODEL"):
        try:
            return _checked(Path(named))
        except UserError as error:
            raise UserError(f"{error} That path comes from VOICECALLER_MODEL.") from None
    for place in _usual_places():
        for folder in _subfolders(place):
            if folder.name.startswith("vosk-model-small-en") and not _missing_parts(folder):
                return folder
    return None


def find_model(chosen: Path | None, progress: Progress | None = None) -> Path:
    """The installed model, downloaded first if there is none. `progress` gets 0 to 1."""
    if installed := installed_model(chosen):
        return installed
    folder = folders.cache() / NAME
    try:
        with sole_writer(folder):
            if _missing_parts(folder):
                _install(folder, progress)
    except DownloadError as cause:
        raise UserError(
            f"The speech model could not be downloaded: {cause}. Try again when online, "
            "or unzip a small English Vosk model and give its folder with --model."
        ) from cause
    return folder


def _usual_places() -> list[Path]:
    """Our cache, then the folders in which Vosk looks."""
    home = Path(os.path.expanduser("~"))
    places = [
        folders.cache(),
        os.environ.get("VOSK_MODEL_PATH"),
        SYSTEM_MODELS,
        home / "AppData/Local/vosk",
        home / ".cache/vosk",
    ]
    return [Path(place) for place in places if place]


def _subfolders(folder: Path) -> list[Path]:
    """The model that the caller was tuned on comes first."""
    try:
        return sorted(filter(os.path.isdir, folder.iterdir()), key=lambda f: (f.name != NAME, f))
    except OSError:
        return []


def _missing_parts(folder: Path) -> list[str]:
    def usable(file: Path) -> bool:
        return os.path.isfile(file) and os.access(file, os.R_OK) and file.stat().st_size > 0

    return [part for part in PARTS if not usable(folder / part)]


def _checked(chosen: Path) -> Path:
    chosen = Path(os.path.expanduser(chosen))
    if not os.path.exists(chosen):
        raise UserError(f"The model folder {chosen} does not exist.")
    if not chosen.is_dir():
        if chosen.is_file() and zipfile.is_zipfile(chosen):
            raise UserError(f"The model {chosen} is a zip file. Unzip it and give the folder.")
        raise UserError(f"The model {chosen} is a file. Give the folder of a Vosk model.")
    if not os.access(chosen, os.R_OK | os.X_OK):
        raise UserError(f"There is no permission to read the model folder {chosen}.")
    # Unzipping often adds a level, so the folder just above a model will do.
    folder = min([chosen, *_subfolders(chosen)], key=lambda f: len(_missing_parts(f)))
    missing = _missing_parts(folder)
    if len(missing) == len(PARTS):
        raise UserError(f"The folder {chosen} is not a Vosk model: it has no {missing[0]}.")
    if "graph/HCLr.fst" in missing and os.path.exists(folder / "graph/HCLG.fst"):
        raise UserError(
            f"The model in {folder} is a large one, which cannot listen for chosen words. "
            f"Use a small one, such as {NAME}."
        )
    if missing:
        raise UserError(
            f"The model in {folder} is incomplete: {missing[0]} is missing or empty. "
            "Unzip it again."
        )
    return folder


def _install(folder: Path, progress: Progress | None) -> None:
    """Unpack beside the final folder and rename, so that half a model is never found."""
    scratch = folder.with_name("unfinished-model")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        zipped = scratch / f"{NAME}.zip"
        download(ARCHIVE, zipped, progress)
        shutil.unpack_archive(zipped, scratch)
        for file in filter(Path.is_file, (scratch / NAME).rglob("*")):
            with file.open("rb+") as written:
                os.fsync(written.fileno())  # Or a power cut could undo it after the rename.
        shutil.rmtree(folder, ignore_errors=True)
        (scratch / NAME).rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
