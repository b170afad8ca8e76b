"""The benchmark and the soak, which scripts/bench and scripts/soak run in the guest."""
