"""Moonshine as a recogniser: a second opinion, or the only one when Vosk is absent."""
