"""The microphone and the speaker, on one clock."""

import time

import numpy as np

from voicecaller.audio import BLOCK, Samples
from voicecaller.audio.link import InUse, Link
from voicecaller.audio.microphone import Microphone
from voicecaller.audio.silence import SilenceJudge
from voicecaller.audio.speaker import Speaker

FIRST_TRY_SECONDS = 4.0
MUTED = "I hear nothing from the microphone. If it is muted, unmute it, then say something."


class Devices:
    """Sound in and out, for one thread. A missing device is a fault that is retried for ever.

    Devices are named by any part of their name, in any letter case; None is the default one.
    `last_microphone` is the sound server's name for the one that was used on the last evening.
    """

    def __init__(
        self,
        microphone: str | None = None,
        speaker: str | None = None,
        first_try_seconds: float = FIRST_TRY_SECONDS,
        last_microphone: str | None = None,
    ) -> None:
        self._links = {
            "microphone": Link("microphone", microphone, last_microphone),
            "speaker": Link("speaker", speaker),
        }
        deadline = time.monotonic() + first_try_seconds
        for link in self._links.values():
            link.tried.wait(max(0, deadline - time.monotonic()))
        self._microphone = Microphone(self._links["microphone"])
        self._speaker = Speaker(self._links["speaker"])
        self._silence = SilenceJudge()
        self._position = 0

    def read(self) -> tuple[Samples, Samples]:
        """Wait for the next block heard. With it comes the block played, ahead of its echo."""
        heard = self._microphone.read()
        played = self._speaker.read(self._position, self._microphone.origin)
        self._position += 1
        if self._microphone.live:
            self._silence.add(heard, played)
        else:
            self._silence = SilenceJudge()  # Another device may come back in its place.
        return heard, np.zeros(BLOCK, np.float32) if played is None else played

    def play(self, clip: Samples) -> None:
        """Play a clip, after any that is still playing."""
        self._speaker.play(clip)

    def stop(self) -> None:
        """Drop all clips. `read` still reports the little that had already reached the device."""
        self._speaker.stop()

    @property
    def playing(self) -> bool:
        """True until `read` has returned the last clip's end, or the speaker is lost."""
        return self._speaker.playing

    @property
    def faults(self) -> dict[str, str]:
        """What is wrong now with the "microphone" or "speaker", or "muted", fit to be spoken."""
        faults = {role: fault for role, link in self._links.items() if (fault := link.fault)}
        if self._silence.muted and "microphone" not in faults:
            faults["muted"] = MUTED
        return faults

    @property
    def in_use(self) -> dict[str, InUse]:
        """The "microphone" and the "speaker", while they work."""
        links = self._links.items()
        return {role: link.in_use for role, link in links if link.connection and link.in_use}

    @property
    def warning(self) -> str | None:
        """Nothing was seen to be unplugged, yet the microphone only repeats the speaker."""
        microphone, speaker = map(self.in_use.get, ("microphone", "speaker"))
        if not (microphone and microphone.on_server and speaker and speaker.on_server):
            return None
        if microphone.named or microphone.on_server.monitor_of != speaker.on_server.name:
            return None
        return (
            "The microphone is only the speaker's monitor, which does not hear the room. "
            f"Plug one in, or if you mean it, start with --microphone {microphone.on_server.name}."
        )

    @property
    def unsure(self) -> bool:
        """Whether the microphone may be deaf, so that silence proves nothing."""
        return self._silence.unsure or self._silence.muted

    def close(self) -> None:
        for link in self._links.values():
            link.close()
