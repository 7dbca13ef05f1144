"""Vosk as a recogniser, with its grammars."""
