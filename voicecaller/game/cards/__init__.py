"""Cards that the caller knows: enrolling, keeping and watching them."""
