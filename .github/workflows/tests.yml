name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages. Ubuntu has Chromium only as a snap.
    container:
      image: python:3.11-bookworm
      # The UCXX tests listen in a network namespace of their own. Making one takes SYS_ADMIN,
      # and bringing its loopback up NET_ADMIN, neither of which a container has by default.
      options: --shm-size 2g --cap-add SYS_ADMIN --cap-add NET_ADMIN
    timeout-minutes: 60
    env:
      # The CPU build of torch, without the CUDA libraries.
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - run: make test-long tutorials
