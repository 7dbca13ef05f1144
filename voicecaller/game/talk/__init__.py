"""What may be said at any time: questions, settings, and things not understood."""
