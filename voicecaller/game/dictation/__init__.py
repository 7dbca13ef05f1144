"""Numbers that are read out, echoed and corrected, for a claim or for a new card."""
