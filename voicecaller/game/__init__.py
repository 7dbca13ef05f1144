"""The state of an evening and the controller that advances it. No I/O."""
