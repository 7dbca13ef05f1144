"""Scripts that make the weights in voicecaller/hearing. See README.md here."""
