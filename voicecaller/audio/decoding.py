"""Decode a sound file of any kind, a little at a time, as far as it goes."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby
from pathlib import Path
from typing import BinaryIO, NamedTuple

import av
import numpy as np
import soundfile
from av.container import InputContainer

from voicecaller.audio import Samples
from voicecaller.errors import UserError

CHUNK_FRAMES = 8_192
# No playlists, which would have FFmpeg open other files or addresses.
CONTAINERS = "wav,w64,aiff,caf,flac,ogg,mp3,aac,mp4,matroska,amr,asf,avi,mpegts"
MPEG_STARTS = (b"\xff", b"ID3")  # libsndfile would print complaints about these.


class Chunk(NamedTuple):
    frames: Samples  # A column for each channel.
    rate: int

    @property
    def form(self) -> tuple[int, int]:
        return self.rate, self.frames.shape[1]


def decode(path: Path) -> Iterator[Chunk]:
    try:
        if path.is_dir():
            raise UserError(f"{path} is a folder, not a recording.")
        if not path.is_file() and path.exists():
            raise UserError(f"{path} is not an ordinary file. Save the recording first.")
        if not path.stat().st_size:
            raise UserError(f"The recording {path} is empty.")
        with path.open("rb") as file:
            header = file.read(8)
            unfinished = _outgrew_its_header(file, header)
        chunks = _by_ffmpeg(path, header, unfinished)
        if first := next(chunks, None):
            yield from chain([first], chunks)
        elif header.startswith(MPEG_STARTS):
            raise _not_audio(path)
        else:
            yield from _by_libsndfile(path)
    except FileNotFoundError:
        raise UserError(f"The file {path} does not exist.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except soundfile.LibsndfileError:
        raise _not_audio(path) from None


def _not_audio(path: Path) -> UserError:
    return UserError(
        f"{path} is not an audio file that I can read, or was never finished. "
        "Use WAV, FLAC, OGG, MP3, M4A, AAC, WebM or 3GP."
    )


def _by_ffmpeg(path: Path, header: bytes, unfinished: bool) -> Iterator[Chunk]:
    options = {"format_whitelist": CONTAINERS, "ignore_length": str(int(unfinished))}
    with (
        suppress(av.FFmpegError),
        av.open(f"file:{path}", container_options=options, metadata_errors="ignore") as container,
    ):
        if not container.streams.audio or _misread(container, header):
            return
        for (rate, channels, _), frames in groupby(_frames(container), _form):
            to_float = av.AudioResampler("flt", frame_size=CHUNK_FRAMES)
            for frame in chain(frames, [None]):
                for floats in to_float.resample(frame):
                    yield Chunk(
                        np.asarray(floats.to_ndarray(), np.float32).reshape(-1, channels), rate
                    )


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    with suppress(av.FFmpegError):  # The file breaks off.
        for packet in container.demux(container.streams.audio[0]):
            with suppress(av.FFmpegError):  # One damaged packet costs only itself.
                yield from packet.decode()


def _form(frame: av.AudioFrame) -> tuple[int, int, str]:
    return frame.sample_rate, frame.layout.nb_channels, f"{frame.format.name} {frame.layout.name}"


def _outgrew_its_header(file: BinaryIO, header: bytes) -> bool:
    """A recorder that is killed leaves a WAV file longer than its header says."""
    file.seek(8 + int.from_bytes(header[4:], "little"))
    beyond = file.read(3).upper()
    return header[:4] == b"RIFF" and len(beyond) == 3 and beyond not in (b"ID3", b"TAG", b"LIS")


def _misread(container: InputContainer, header: bytes) -> bool:
    """FFmpeg makes noise of big-endian WAV, and of libsndfile's old telephone codecs."""
    codec = container.streams.audio[0].codec_context
    telephone = not codec or "g726" in codec.name or "amr" in codec.name
    return header.startswith(b"RIFX") or (telephone and header.startswith(b"RIFF"))


def _by_libsndfile(path: Path) -> Iterator[Chunk]:
    """The first release opened rarer formats too, some of which FFmpeg lacks, such as MATLAB's."""
    with path.open("rb") as file, _Stream(file.fileno(), closefd=False) as sound:
        while len(frames := sound.read(CHUNK_FRAMES, "float32", always_2d=True)):
            yield Chunk(frames, sound.samplerate)


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    """soundfile seeks after every read unless told that it cannot, and some formats cannot."""

    def seekable(self) -> bool:
        return False
