"""From microphone audio to commands."""
