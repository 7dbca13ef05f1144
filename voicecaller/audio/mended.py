"""Shows libsndfile a mended view of files that it would cut short or refuse."""

import io
import os
import re
from pathlib import Path

MP3_FRAME = re.compile(rb"\0*(\xff[\xe2\xe3\xf2\xf3\xfa\xfb])")
MP3_LENGTHS = re.compile(rb"(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f](.{4})(.{4})", re.DOTALL)
MP3_TRAILER_BYTES = 1_024  # Room for the tags that may follow the sound.
ID3V1_BYTES = 128
ENDLESS_FRAMES = 1 << 26
SEARCHED_BYTES = 1 << 16


class MendedFile(io.RawIOBase):
    """Mends a WAV header that was never finished, and MP3 that is padded, joined or unlabelled."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb", buffering=0)
        self._size = os.fstat(self._file.fileno()).st_size
        self._start, self._end = 0, self._size
        self._patch: dict[int, int] = {}
        header = self._bytes_at(0, 12)
        if header[:4] == b"RIFF" and header[8:] == b"WAVE":
            self._mend_wav(riff_end=int.from_bytes(header[4:8], "little") + 8)
        else:
            self._mend_mp3()
        self.seek(0)

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        start = self._file.tell()
        if self._size < start == self._end - ID3V1_BYTES:  # The decoder insists on reading these.
            return io.BytesIO(bytes(ID3V1_BYTES)).readinto(buffer)
        count = self._file.readinto(buffer)
        for position, byte in self._patch.items():
            if start <= position < start + count:
                memoryview(buffer)[position - start] = byte
        return count

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        base = (self._start, self._file.tell(), self._end)[whence]
        if base + offset >= self._start:  # A damaged header can point anywhere.
            self._file.seek(min(base + offset, self._end))
        return self.tell()

    def tell(self) -> int:
        return self._file.tell() - self._start

    def close(self) -> None:
        if hasattr(self, "_file"):
            self._file.close()

    def _bytes_at(self, position: int, count: int) -> bytes:
        self._file.seek(position)
        return self._file.read(count)

    def _mend_wav(self, riff_end: int) -> None:
        position = 12
        while len(chunk := self._bytes_at(position, 8)) == 8 and any(chunk):
            start, size = position + 8, int.from_bytes(chunk[4:], "little")
            position = start + size + size % 2
            if chunk[:4] == b"data":
                tagged = self._bytes_at(position, 4).upper().startswith((b"ID3", b"TAG", b"LIST"))
                # In a finished file, whatever follows the sound is a tag or is counted overall.
                if not tagged and (not size or riff_end <= position):
                    length = min(self._size - start, 0xFFFF_FFFE)
                    self._patch = dict(enumerate(length.to_bytes(4, "little"), start - 4))
                return

    def _mend_mp3(self) -> None:
        position = 0
        while (tag := self._bytes_at(position, 10)).startswith(b"ID3"):
            position += 10 + sum(byte << 7 * place for place, byte in enumerate(tag[:5:-1]))
        frame = MP3_FRAME.match(self._bytes_at(position, SEARCHED_BYTES))
        if not frame:
            return
        self._start = position + frame.start(1)
        lengths = MP3_LENGTHS.search(self._bytes_at(self._start, 64))
        if not lengths:
            # The decoder stops at a length guessed from the first frame and the file size.
            self._end *= 64
        elif self._start + int.from_bytes(lengths[2]) + MP3_TRAILER_BYTES < self._size:
            # Joined files: the stated length is only that of the first.
            self._patch = dict(
                enumerate(ENDLESS_FRAMES.to_bytes(4), self._start + lengths.start(1))
            )
