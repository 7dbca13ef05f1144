"""A model that is a few files of a Hugging Face repository, laid out as they are there."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.models.download import HUB, Progress, RemoteFile, download
from voicecaller.models.model import Model


def hub_files(
    repository: str, revision: str, files: Mapping[str, tuple[int, str]]
) -> dict[str, RemoteFile]:
    """`files` gives each path its size and SHA-256."""
    base = f"{HUB}/{repository}/resolve/{revision}"
    return {path: RemoteFile((f"{base}/{path}",), *known) for path, known in files.items()}


@dataclass(frozen=True, eq=False, kw_only=True)
class HubModel(Model):
    files: Mapping[str, RemoteFile]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files.values())

    def _parts(self) -> Iterable[str]:
        return self.files

    def _checked(self, chosen: Path) -> Path:
        if missing := self._missing(chosen):
            raise UserError(
                f"The folder {chosen} does not hold the {self.title}: "
                f"{missing[0]} is missing or empty."
            )
        return chosen

    def _download(self, scratch: Path, progress: Progress) -> Path:
        folder, size, before = scratch / self.name, self.size, 0

        def report(share: float) -> None:
            progress((before + share * file.size) / size)

        for path, file in self.files.items():
            download(file, folder / path, report)
            before += file.size
        return folder
