"""Moonshine as a recogniser: a second opinion on numbers, or the listener when Vosk is absent."""
