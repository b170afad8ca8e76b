name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  quick:
    runs-on: ubuntu-latest
    # Debian 13 has Swift 6.0 as a package, which scripts/test installs along with everything else that it needs.
    container: debian:trixie
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test --quick
