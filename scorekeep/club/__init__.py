"""A club night: who is here, the draws, the standings and the money."""
