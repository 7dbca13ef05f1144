"""Vosk as a recogniser, with its grammars, biases and extra passes."""
