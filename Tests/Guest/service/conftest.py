from installed.fixtures import pad, service  # noqa: F401
