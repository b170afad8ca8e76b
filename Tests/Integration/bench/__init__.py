"""The benchmark and the soak, which Tests/Integration/bench/run and Tests/Integration/bench/run-soak run in the guest."""
