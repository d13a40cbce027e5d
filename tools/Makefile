# The fastest build, for releases and OpenBench: make -j EXE=NAME [EVALFILE=PATH] [FEATURES=tune]
#
# It is guided by a profile if `llvm-profdata` is there: `rustup component add llvm-tools` installs it.

EXE ?= kachel
PROGRAM := $(abspath $(EXE))$(if $(filter Windows_NT,$(OS)),.exe)
PROFDATA ?= $(wildcard $(shell rustc --print target-libdir)/../bin/llvm-profdata*)
PROFILES := $(abspath ../target/profiles)

ifdef EVALFILE
export KACHEL_NETWORK := $(abspath $(EVALFILE))
override RUSTFLAGS += --cfg other_network
endif

build = RUSTFLAGS="$(RUSTFLAGS) $(1)" cargo rustc --profile dist --locked --package kachel --bin kachel \
	--features "$(FEATURES)" -- --emit "link=$(PROGRAM)"

.PHONY: engine
engine:
ifeq ($(PROFDATA),)
	@echo "llvm-profdata was not found, so this build is not guided by a profile"
	$(call build)
else
	rm -rf "$(PROFILES)"
	$(call build,-Cprofile-generate=$(PROFILES))
# Code that the profile has not seen is compiled for size, so every game runs on every CPU path.
	for cpu in portable avx2 avx512; do for variant in chess sliding-gap schachen; do \
		KACHEL_CPU=$$cpu "$(PROGRAM)" bench --variant $$variant && \
		KACHEL_CPU=$$cpu "$(PROGRAM)" perft 4 --variant $$variant || exit 1; \
	done; done
	"$(PROFDATA)" merge --output "$(PROFILES)/all.profdata" "$(PROFILES)"
	$(call build,-Cprofile-use=$(PROFILES)/all.profdata)
endif

# The board as a static site: make site OUT=DIR. It needs `rustup target add wasm32-unknown-unknown`.

WASM := wasm32-unknown-unknown
TARGET_DIR := $(or $(CARGO_TARGET_DIR),../target)
MODULES := $(TARGET_DIR)/$(WASM)/dist
OUT := $(TARGET_DIR)/site
# The stack is that of a searching thread.
SITE_FLAGS := --cfg site --cfg getrandom_backend="custom" -Ctarget-feature=+simd128 \
	-Clink-arg=-zstack-size=16777216 -Cstrip=symbols
for_site = RUSTFLAGS='$(RUSTFLAGS) $(SITE_FLAGS)' cargo $(1) --locked --target $(WASM) --package kachel-site --lib --examples

.PHONY: site site-lint site-bench
site:
	$(call for_site,build --profile dist)
	cargo run --locked --package kachel-site --bin pack -- \
		"$(MODULES)/kachel_site.wasm" "$(MODULES)/examples/unpack.wasm" "$(OUT)"

site-lint:
	$(call for_site,clippy) -- --deny warnings

# The site's speed in Chromium against that of the program, as `cargo install` builds it.
site-bench: site
	cargo build --release --locked --package kachel
	npm ci --prefix ../tests/browser --no-audit --no-fund
	node ../benches/site.mjs "$(TARGET_DIR)/release/kachel" "$(OUT)"
