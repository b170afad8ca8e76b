"""An upgrade from an earlier release, and the boot after it."""
