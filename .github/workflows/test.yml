# Runs the tests on every push. Those that need outside data or programs say so and skip;
# .ci/run, which has all of that, allows no skip.
name: test

on: [push, pull_request]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: cargo test --locked --workspace --no-fail-fast

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      RUSTFLAGS: --deny warnings
      RUSTDOCFLAGS: --deny warnings
    steps:
      - uses: actions/checkout@v7
      # The lints of one fixed release, since each new one adds some.
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
      - run: cargo +1.95 fmt --all --check
      - run: cargo +1.95 clippy --locked --workspace --all-targets --all-features
      - run: cargo +1.95 doc --locked --no-deps --no-default-features
      - name: Check the program and the library alone on the oldest supported Rust
        run: |
          rustup toolchain install 1.94 --profile minimal
          cargo +1.94 check --locked
          cargo +1.94 check --locked --no-default-features
