"""A Vosk model's folder. Vosk itself is slow to import, and not needed to find one."""

import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.models.download import Progress, RemoteFile, download
from voicecaller.models.model import Model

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


@dataclass(frozen=True, eq=False, kw_only=True)
class VoskModel(Model):
    archive: RemoteFile

    @property
    def size(self) -> int:
        return self.archive.size

    def _parts(self) -> Iterable[str]:
        return PARTS

    def _candidates(self) -> Iterable[Path]:
        """Any small English model in our cache, or in the folders in which Vosk looks."""
        home = Path(os.path.expanduser("~"))
        places = [
            folders.cache(),
            os.environ.get("VOSK_MODEL_PATH"),
            SYSTEM_MODELS,
            home / "AppData/Local/vosk",
            home / ".cache/vosk",
        ]
        found = (folder for place in places if place for folder in self._subfolders(Path(place)))
        return (folder for folder in found if folder.name.startswith("vosk-model-small-en"))

    def _subfolders(self, folder: Path) -> list[Path]:
        """The model that the caller was tuned on comes first."""
        try:
            inside = filter(os.path.isdir, folder.iterdir())
            return sorted(inside, key=lambda each: (each.name != self.cache_name, each))
        except OSError:
            return []

    def _checked(self, chosen: Path) -> Path:
        # Unzipping often adds a level, so the folder just above a model will do.
        folder = min([chosen, *self._subfolders(chosen)], key=lambda f: len(self._missing(f)))
        missing = self._missing(folder)
        if len(missing) == len(PARTS):
            raise UserError(f"The folder {chosen} is not a Vosk model: it has no {missing[0]}.")
        if "graph/HCLr.fst" in missing and os.path.exists(folder / "graph/HCLG.fst"):
            raise UserError(
                f"The model in {folder} is a large one, which cannot listen for chosen words. "
                f"Use a small one, such as {self.cache_name}."
            )
        if missing:
            raise UserError(
                f"The model in {folder} is incomplete: {missing[0]} is missing or empty. "
                "Unzip it again."
            )
        return folder

    def _download(self, scratch: Path, progress: Progress) -> Path:
        zipped, folder = scratch / "model.zip", scratch / self.cache_name
        download(self.archive, zipped, progress)
        shutil.unpack_archive(zipped, scratch)
        for file in filter(Path.is_file, folder.rglob("*")):
            with file.open("rb+") as written:
                os.fsync(written.fileno())  # Or a power cut could undo it after the rename.
        return folder
