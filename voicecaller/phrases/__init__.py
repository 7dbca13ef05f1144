"""From words to commands, by the data in grammars/."""
