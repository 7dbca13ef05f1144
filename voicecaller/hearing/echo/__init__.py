"""Remove the caller's own voice from the microphone. See docs/echo.md."""
