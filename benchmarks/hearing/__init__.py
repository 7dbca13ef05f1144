"""How well the listener hears, beside the tutorial Vosk recipe. See docs/hearing.md."""
