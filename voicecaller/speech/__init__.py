"""What the caller says, and the voices that say it."""
