"""How well wordings that were written apart from the grammar are understood."""
