# Builds the binaries for a version tag and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
          - { os: macos-latest, name: macos-aarch64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      BINARY: tools/kachel${{ matrix.suffix }}
      NAME: kachel-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup component add llvm-tools
      - run: make -C tools
      - name: Pack
        run: |
          mkdir "$NAME"
          cp -r "$BINARY" README.md LICENSE-* docs "$NAME"
          "$BINARY" man > "$NAME/kachel.1"
          "$BINARY" bench | cut -d ' ' -f 1 | tr -d '\r' > "$NAME.signature"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "$NAME.zip" "$NAME"; else tar -czf "$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: kachel-${{ matrix.name }}.*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that all builds search alike
        run: |
          test "$(sort -u ./*.signature | wc -l)" -eq 1
          rm ./*.signature
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes kachel-*
        env:
          GH_TOKEN: ${{ github.token }}
