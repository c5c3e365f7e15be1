# Builds, runs and tests Rosemary. Each target first installs what it lacks.

TARGET := $(or $(CARGO_TARGET_DIR),target)
BIN := $(TARGET)/release
DRIVER := $(TARGET)/tools/bin/tauri-driver
FUZZER := $(TARGET)/tools/bin/cargo-fuzz
DENY := $(or $(shell command -v cargo-deny),$(TARGET)/tools/bin/cargo-deny)
CLIENTS := $(TARGET)/tools/clients
OFFICIAL_CLIENTS := $(CLIENTS)/python/requirements.txt $(CLIENTS)/node_modules/.package-lock.json
PEERS := $(TARGET)/tools/peers
FUZZ_SECONDS := 600
# Selecting the whole workspace gives every dependency one set of features, so it compiles only once.
# With `--bin`, cargo still builds no more than that program needs.
CARGO_FLAGS := --release --locked --workspace

NODE_MODULES := ui/node_modules/.package-lock.json
BUNDLER := packaging/node_modules/.package-lock.json
UI := ui/dist/index.html
UI_SOURCES := $(shell find ui/src) ui/index.html ui/svelte.config.js ui/tsconfig.json ui/vite.config.ts

.PHONY: run programs demo test lint package try-package try-windows try-arm licences fuzz kills bindings reference stories heads sample-journal masking evaluate bench scale tombstones watching peers models
# Two package managers, or two model runs, must not overlap.
.NOTPARALLEL:

run: programs
	$(BIN)/rosemary-desktop

programs: packages-build packages-window $(UI)
	cargo build $(CARGO_FLAGS) --bin rosemary --bin rosemary-desktop

demo: models
	@scripts/demo.sh $(BIN)/rosemary

test: packages-build packages-window packages-test $(UI) $(DRIVER) $(OFFICIAL_CLIENTS) models
	$(BIN)/rosemary models pull --photos
	npm --prefix ui test
	cargo build $(CARGO_FLAGS) --all-targets
	cargo test $(CARGO_FLAGS) --no-fail-fast

lint: packages-build packages-window $(UI)
	cargo fmt --all --check
	cargo fmt --manifest-path tests/fuzz/Cargo.toml --check
	npm --prefix ui run lint
	cd ui && npx prettier --config .prettierrc.json --check ../tests/clients ../packaging/*.mjs
	npm --prefix ui run check
	cargo clippy $(CARGO_FLAGS) --all-targets -- -D warnings

package: programs packages-bundle $(BUNDLER)
	packaging/bundle.sh

try-package: package packages-test models
	scripts/try-package.sh $(BIN)/bundle/deb/*.deb

try-windows try-arm: try-%: packages-build
	scripts/try-$*.sh

licences: $(DENY) $(BUNDLER)
	$(DENY) --workspace --locked check licenses bans sources
	node packaging/licences.mjs

fuzz: packages-build $(FUZZER)
	mkdir -p tests/fuzz/corpus/seeds
	WRITE_SEEDS=$(CURDIR)/tests/fuzz/corpus/seeds cargo test $(CARGO_FLAGS) --test formats
	tests/fuzz/run.sh $(FUZZER) $(FUZZ_SECONDS) $(FUZZ_TARGETS)

kills: models
	KILLS=50 cargo test $(CARGO_FLAGS) --test end_to_end crashes

bindings: packages-build
	WRITE_BINDINGS=1 cargo test $(CARGO_FLAGS) --test end_to_end bindings

reference: packages-build
	WRITE_REFERENCE=1 cargo test $(CARGO_FLAGS) --bin rosemary reference

stories: models
	WRITE_STORIES=1 STORIES=$(or $(STORIES),all) cargo test $(CARGO_FLAGS) --test end_to_end stories

heads: models
	cargo build $(CARGO_FLAGS) --example train
	$(BIN)/examples/train

sample-journal: models
	scripts/sample-journal.sh $(BIN)/rosemary

masking: packages-build
	cargo build $(CARGO_FLAGS) --example masking
	$(BIN)/examples/masking train
	$(BIN)/examples/masking score templates 2> $(TARGET)/masking.errors
	$(BIN)/examples/masking score families 2> /dev/null

evaluate: models
	cargo build $(CARGO_FLAGS) --example evaluate
	$(BIN)/examples/evaluate $(PEOPLE)

bench: models
	cargo build $(CARGO_FLAGS) --example bench
	$(BIN)/examples/bench $(CHATS)

scale: packages-build packages-window packages-test $(UI) $(DRIVER) models
	cargo build $(CARGO_FLAGS) --bins --example scale
	$(BIN)/examples/scale

tombstones: packages-build
	cargo build $(CARGO_FLAGS) --example tombstones
	$(BIN)/examples/tombstones

watching: packages-build
	cargo build $(CARGO_FLAGS) --example watching
	$(BIN)/examples/watching

peers: models $(PEERS)/requirements.txt
	$(PEERS)/bin/python tests/peers/compare.py $(BIN)/rosemary

models: packages-build
	cargo build $(CARGO_FLAGS) --bin rosemary
	$(BIN)/rosemary models pull

packages-%:
	@scripts/install-packages.sh $*

$(UI): $(NODE_MODULES) $(UI_SOURCES)
	npm --prefix ui run build

$(NODE_MODULES) $(BUNDLER): %/node_modules/.package-lock.json: %/package.json %/package-lock.json
	npm --prefix $* ci --no-audit --no-fund

$(DRIVER):
	cargo install tauri-driver --version '^2.1' --locked --debug --root $(TARGET)/tools

# The copy of the list marks the installation as whole.
$(CLIENTS)/python/requirements.txt: tests/clients/requirements.txt
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --no-compile --no-deps --requirement $<
	cp $< $@

$(CLIENTS)/node_modules/.package-lock.json: tests/clients/package.json tests/clients/package-lock.json tests/clients/.npmrc
	mkdir -p $(CLIENTS)
	cp $^ $(CLIENTS)
	npm --prefix $(CLIENTS) ci --no-audit --no-fund

$(PEERS)/requirements.txt: tests/peers/requirements.txt
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	cp $< $@

$(FUZZER):
	cargo install cargo-fuzz --version '^0.13' --locked --debug --root $(TARGET)/tools

$(TARGET)/tools/bin/cargo-deny:
	cargo install cargo-deny --version '^0.19' --locked --debug --root $(TARGET)/tools
