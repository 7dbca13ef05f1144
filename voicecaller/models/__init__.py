"""The speech and sentence models: where they are, and how they get there."""
