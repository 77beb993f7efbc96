# Each target sets up all that it needs. CORES and PYTHON can be given: make demo CORES=8 PYTHON=python3.12
CORES ?= all
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

# The Debian packages of whichever of these `program:package` pairs are not on the PATH.
missing = $(foreach pair,$(1),$(if $(shell command -v $(word 1,$(subst :, ,$(pair)))),,$(word 2,$(subst :, ,$(pair)))))
EXPRESS := $(if $(shell command -v berkeley-express || express --help 2>&1 | grep '^express v1\.5'),,berkeley-express)
PROGRAMS := $(EXPRESS) $(call missing,bowtie2:bowtie2 salmon:salmon fasterq-dump:sra-toolkit git:git)
BROWSER := $(call missing,chromium:chromium)
VENV := $(shell $(PYTHON) -c 'import ensurepip' 2>/dev/null || echo python3-venv)
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

define apt_install
	@set -e; packages='$(strip $(1))'; [ -n "$$packages" ] || exit 0; \
	if ! command -v apt-get >/dev/null; then \
	  echo "Missing: $$packages. There is no apt here to install them from."; \
	  echo "With conda, Snakemake fetches the programs itself. Run 'make python', and then:"; \
	  echo "  .venv/bin/snakemake --cores all --sdm conda"; \
	  exit 1; \
	fi; \
	echo "Installing from apt: $$packages"; \
	$(SUDO) apt-get update -qq; \
	$(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$packages
endef

.PHONY: demo test test-slow lint format docs pins python programs browser

demo: python programs
	$(BIN)/snakemake --cores $(CORES) --configfile config/examples/simulated.yaml
	@echo "The report is results/example/report.html"

test: .venv/.dev programs browser
	$(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

test-slow: .venv/.dev programs
	$(BIN)/pytest -m slow $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

format: .venv/.dev
	$(BIN)/ruff check --fix --exit-zero --quiet
	$(BIN)/ruff format
	$(BIN)/snakefmt Snakefile workflow

docs: python
	$(BIN)/python -m isofunc.manual config/README.md

# Needs uv. Versions that are already pinned stay; add ARGS=--upgrade to move them.
pins:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate $(ARGS) pyproject.toml --extra slurm -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate $(ARGS) pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt

python: .venv/.run

programs:
	$(call apt_install,$(PROGRAMS))

# Only the report's browser tests need it. They skip without it, so a failure here stops nothing.
browser:
	-$(call apt_install,$(BROWSER))

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "isofunc needs Python 3.11 or later. Name one: make PYTHON=python3.12 ...")'
	$(call apt_install,$(VENV))
	$(PYTHON) -m venv .venv

.venv/.run: requirements.txt pyproject.toml | .venv/bin/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps -r requirements.txt --editable .
	touch $@

.venv/.dev: requirements-dev.txt .venv/.run
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps -r requirements-dev.txt
	touch $@
