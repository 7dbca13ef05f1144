"""From a shout to a verdict, and who shares the win."""
