"""Who has won: worked out from the record, closed, and put right afterwards."""
