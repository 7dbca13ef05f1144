"""What every model has: a folder that the user may choose, or else a download."""

import os
import shutil
import textwrap
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.models.download import DownloadError, Progress, sole_writer
from voicecaller.models.packages import careful_import

OFF = "none"  # In place of a folder: do without this model.
LONGEST_CAUSE = 200  # Characters of a library's own complaint that are spoken.

Choice = str | Path | None
"""The value of a model's option."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Model(ABC):
    name: str
    title: str  # Fit to be spoken in the middle of a sentence.
    option: str  # As an attribute of the parsed arguments.
    cache_name: str
    packages: tuple[str, ...] = ()  # Those that some platforms lack.

    @property
    def flag(self) -> str:
        return f"--{self.option.replace('_', '-')}"

    @property
    def variable(self) -> str:
        return f"VOICECALLER_{self.option.upper()}"

    @property
    def cached(self) -> Path:
        return folders.cache() / self.cache_name

    @property
    @abstractmethod
    def size(self) -> int:
        """Bytes to download."""

    def chosen_by_user(self, chosen: Choice) -> bool:
        return bool(chosen or os.environ.get(self.variable))

    def turned_off(self, chosen: Choice) -> bool:
        return (chosen or os.environ.get(self.variable)) == OFF

    def missing_package(self) -> str | None:
        """The complaint, if it cannot run here."""
        for package in self.packages:
            if not find_spec(package):
                return (
                    f"The {self.title} needs {package}, which is not installed. "
                    f"Install it if this computer can have it, or start with {self.flag} {OFF}."
                )
        return None

    def broken_package(self, attempt: Callable[[str], str | None] = careful_import) -> str | None:
        """The complaint, if one is installed but does not load. Slow, since it imports them."""
        for package in self.packages:
            if cause := attempt(package):
                return (
                    f"The {self.title} needs {package}, which is installed but does not load: "
                    f"{textwrap.shorten(cause, LONGEST_CAUSE).rstrip('.')}. "
                    f"Install {package} again, or start with {self.flag} {OFF}."
                )
        return None

    @property
    def hung(self) -> str:
        return (
            f"The {self.title} did not finish loading. "
            "Close other programs to free some memory, and start again."
        )

    def installed(self, chosen: Choice = None) -> Path | None:
        """The chosen folder, else the variable's, else one on this computer. Never downloads.

        Raises UserError if the folder that the user named will not do.
        """
        if self.turned_off(chosen):
            return None
        if chosen:
            return self._checked(self._readable(chosen))
        if named := os.environ.get(self.variable):
            try:
                return self._checked(self._readable(named))
            except UserError as error:
                raise UserError(f"{error} That path comes from {self.variable}.") from None
        return next((each for each in self._candidates() if not self._missing(each)), None)

    def fetch(self, progress: Progress = lambda share: None, folder: Path | None = None) -> Path:
        """Download it, into the cache unless `folder` is given, if it is not there already."""
        folder = folder or self.cached
        try:
            with sole_writer(folder) as scratch:
                if self._missing(folder):
                    whole = self._download(scratch, progress)
                    shutil.rmtree(folder, ignore_errors=True)
                    whole.rename(folder)
        except DownloadError as cause:
            raise UserError(self.not_downloaded(str(cause))) from cause
        return folder

    def not_downloaded(self, cause: str) -> str:
        return (
            f"The {self.title} could not be downloaded: {cause}. "
            f"Try again later when online, or give its folder with {self.flag}."
        )

    def _candidates(self) -> Iterable[Path]:
        return [self.cached]

    def _missing(self, folder: Path) -> list[str]:
        def usable(file: Path) -> bool:
            return os.path.isfile(file) and os.access(file, os.R_OK) and file.stat().st_size > 0

        return [part for part in self._parts() if not usable(folder / part)]

    def _readable(self, chosen: str | Path) -> Path:
        path = Path(os.path.expanduser(chosen))
        if not os.path.exists(path):
            raise UserError(f"The model folder {path} does not exist.")
        if not path.is_dir():
            if path.is_file() and zipfile.is_zipfile(path):
                raise UserError(f"The model {path} is a zip file. Unzip it and give the folder.")
            raise UserError(f"The model {path} is a file. Give the folder of the {self.title}.")
        if not os.access(path, os.R_OK | os.X_OK):
            raise UserError(f"There is no permission to read the model folder {path}.")
        return path

    @abstractmethod
    def _parts(self) -> Iterable[str]:
        """The files that its folder must hold."""

    @abstractmethod
    def _checked(self, chosen: Path) -> Path:
        """The model in a folder that the user chose, or a UserError."""

    @abstractmethod
    def _download(self, scratch: Path, progress: Progress) -> Path:
        """Returns the finished folder, inside `scratch`."""
