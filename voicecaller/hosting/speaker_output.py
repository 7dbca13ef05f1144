"""Speech through the real speaker. It never waits for the speech engine."""

import threading
from collections.abc import Callable
from dataclasses import replace

from voicecaller.audio import Samples, tones
from voicecaller.audio.devices import Devices
from voicecaller.game.settings import Settings
from voicecaller.hosting.narrator import Speech
from voicecaller.hosting.simulated_output import SILENCE, dressed
from voicecaller.rules.layouts import Layout
from voicecaller.speech import piper_files
from voicecaller.speech.calls import call_for
from voicecaller.speech.clips import Clips
from voicecaller.speech.english import templates
from voicecaller.speech.voice import SpeechError, Voice

RETRY_SECONDS = 5.0
ALARM_SECONDS = 20.0  # The least time between two alarms.
URGENT_LINES = ("claim_heard", "read_line", "paused", "going_on", "ask_claim", "sharing")


class SpeakerOutput:
    """A chosen voice that fails gives way to the default one. If that fails, it is a fault."""

    devices: Devices

    def __init__(self, voice: str, notify: Callable[[str], None]) -> None:
        self._notify = notify  # From any thread.
        self._downloaded: Voice | None = None
        self._prepared: object = None
        self._retry_at = self._alarm_at = 0.0
        self._retries = 0
        self._told_of: set[object] = set()
        self.fault: str | None = None
        if piper_files.is_piper(voice) and not _installed(voice):
            threading.Thread(target=self._download, args=(voice,), daemon=True).start()
            voice = ""
        self._chosen = bool(voice)
        self._clips = Clips(Voice(voice))

    def prepare(self, game: Layout, settings: Settings) -> None:
        """Render every call of this game in the background, so that none is late."""
        if self._prepared != (game, settings):
            self._prepared = (game, settings)
            calls = [call_for(ball, game.name, settings) for ball in game.balls]
            urgent = [templates()[key] for key in URGENT_LINES]
            self._clips.prepare([*urgent, *calls], settings.speech_rate / 100)

    def mend(self, now: float) -> None:
        """Take up a voice that has been downloaded, and retry an engine that has failed."""
        if self._downloaded:
            self._use(self._downloaded, chosen=True)
            self._downloaded = None
        if self.fault and now >= self._retry_at:
            try:
                # New words each time: a cached clip would prove nothing.
                if self._clips.get(f"Test {self._retries}.", 1.0) is not None:
                    self.fault = None
                    self._retries += 1
            except SpeechError:
                self._retry_at = now + RETRY_SECONDS

    def expect(self, speech: Speech) -> None:
        if not self.fault:
            self._clip(speech)

    def start(self, speech: Speech, now: float) -> bool:
        if "speaker" in self.devices.faults:
            return True  # Printed only, and so over at once.
        if not self.fault and (clip := self._clip(speech)) is not None:
            self.devices.play(dressed(clip, speech))
            return True
        if self.fault and now >= self._alarm_at:
            self._alarm_at = now + ALARM_SECONDS
            self.devices.play(tones.alarm())
        return self.fault is not None

    def busy(self, now: float) -> bool:
        return self.devices.playing and not self.fault

    def stop(self) -> None:
        self.devices.stop()

    def close(self) -> None:
        self._clips.close()

    def _clip(self, speech: Speech) -> Samples | None:
        try:
            return self._clips.get(*speech.source)
        except SpeechError as error:
            if speech.extra:
                return self._in_place_of(speech, error)
            if self._chosen:
                self._use(Voice(), chosen=False)
                self._notify(f"{error} I am using the default voice.")
            else:
                self.fault = str(error)
            return None

    def _in_place_of(self, speech: Speech, error: SpeechError) -> Samples | None:
        """Play goes on: a clip gives way to its caption, and a second language to nothing."""
        if (failed := speech.clip or speech.language) not in self._told_of:
            self._told_of.add(failed)
            self._notify(str(error))
        return self._clip(replace(speech, clip=None)) if speech.clip else SILENCE

    def _use(self, voice: Voice, chosen: bool) -> None:
        self._clips.close()
        self._clips, self._chosen, self._prepared = Clips(voice), chosen, None

    def _download(self, name: str) -> None:
        voice = Voice(name)
        self._notify("I am fetching the chosen voice, and will change to it when it is here.")
        try:
            voice.render("Ready.")
            self._downloaded = voice
        except SpeechError as error:
            voice.close()
            self._notify(f"{error} I am using the default voice.")


def _installed(voice: str) -> bool:
    try:
        return bool(piper_files.installed_voice(voice))
    except SpeechError:
        return True  # Nothing to fetch. Its first line fails, and says why.
