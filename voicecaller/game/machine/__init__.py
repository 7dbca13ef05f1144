"""The modes, and the step that moves between them."""
