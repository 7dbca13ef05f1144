"""Run cases, compare what they give with what was expected, and report it."""
