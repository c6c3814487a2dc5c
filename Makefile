# Each target sets up what it needs in $(VENV). Pass options with ARGS, as in
#   make conformance ARGS="--backend pypi:tensordict==0.16.2 --profile standard"
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
UPSTREAM := pypi:tensordict==0.16.2
EARLIER := pypi:tensordict==0.15.7
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4

# The environments of `make compat`, as packages of conda-forge. Colab has torch 2.11, which a
# mirror may lack. The newest Python and the newest torch may have no build in common.
COMPAT ?= $(VENV)/compat
CONDA := micromamba create -q -y --override-channels -c conda-forge
PLATFORMS := colab newest-python newest-torch
PACKAGES.colab := python=3.13 'pytorch[version="<2.12",build="cpu*"]' numpy=2.1 pandas=2.2 pyarrow=18
PACKAGES.newest-python := python=3.14 'pytorch=*=cpu*'
PACKAGES.newest-torch := 'python>=3.13' 'pytorch[version=">=2.14",build="cpu*"]'
# A notebook must print no warning. These two are pip's, and that of `load` in torch 2.10's export.
QUIET := PIP_ROOT_USER_ACTION=ignore PYTHONWARNINGS='ignore:The given buffer is not writable:UserWarning:torch.export.pt2_archive._package'

.PHONY: devices compat notebooks fresh-notebooks workflows $(PLATFORMS:%=compat-%)
.PHONY: arrays general-paths conformance test test-long test-site test-whole-site upstream earlier thorough causes mutate fuzz clients clients-releases lint docs tutorials bench figures generated matrix clean

conformance: $(VENV)/.base
	$(BIN)/tdspec run $(ARGS)

test: $(VENV)/.dev
	$(PYTEST) --dist loadfile -m "not upstream and not long" spec/tests reference_impl/tests conformance/tests $(ARGS)
	$(BIN)/tdspec run

# The tests for which .ci/run has no time.
test-long: $(VENV)/.dev
	$(PYTEST) --dist loadfile -m long $(ARGS)

# The site's pages, examples and notebooks, on small builds.
test-site: $(VENV)/.dev
	$(PYTEST) --dist loadfile -m "not upstream and not long" docs/tests --ignore docs/tests/test_whole_site.py $(ARGS)

# The search, the manual and the tutorials of the real site, in Chromium.
test-whole-site: $(VENV)/.dev docs
	WHOLE_SITE=docs/_build/html $(BIN)/pytest -q docs/tests/test_whole_site.py

# The topics that have fast paths, with those turned off.
general-paths: $(VENV)/.base
	TENSORDICT_REF_FAST_PATHS=0 $(BIN)/tdspec run -s topic:mapping -s topic:indexing -s topic:lazy

# Each sample on fake GPU tensors, to which no call may add a tensor on the CPU.
devices: $(VENV)/.base
	$(BIN)/tdspec run --spec reference_impl/tests/fake_gpu.yaml -s '*::*@fake-gpu*' $(ARGS)

# The spec against upstream, and the reference against upstream's files, messages and docstrings.
upstream: $(VENV)/.dev
	$(PYTEST) --dist loadfile -m upstream
	$(BIN)/tdspec run --backend $(UPSTREAM) --profile standard
	$(BIN)/tdspec coverage --backend $(UPSTREAM)
	$(BIN)/tdspec doctest --from $(UPSTREAM)

# The same for the earlier edition. `make upstream` tries only its marked promises.
earlier: $(VENV)/.dev
	$(BIN)/tdspec run --backend $(EARLIER) --profile standard $(ARGS)

# The example backends on NumPy and on JAX. JAX is large, so it gets a folder of its own.
arrays: $(VENV)/.base $(VENV)/jax/.installed
	$(BIN)/tdspec run --backend numpy --profile standard $(ARGS)
	PYTHONPATH=$(VENV)/jax $(BIN)/tdspec run --backend jax --profile standard --timeout 300 $(ARGS)

# Every sample in every situation, on the reference.
thorough: $(VENV)/.dev
	$(BIN)/tdspec run --thorough $(ARGS)

# The real bugs that the suite sees: what fails on one release of upstream and passes on the next.
causes: $(VENV)/.dev
	$(BIN)/tdspec causes $(EARLIER) $(UPSTREAM) --thorough $(ARGS)

# A seeded sample of the planted faults. Its bar leaves room for the luck of the draw.
mutate: $(VENV)/.dev
	$(BIN)/tdspec mutate --sample 100 --seed 0 --fail-under 93

# A long run of the law over sequences of calls, on a new seed unless ARGS gives one.
fuzz: $(VENV)/.base
	$(BIN)/tdspec fuzz --operations 100000 --seed $$(date +%s) $(ARGS)

# Libraries that depend on tensordict, on upstream and then on the reference.
clients: $(VENV)/.dev $(VENV)/clients/.installed
	$(BIN)/python reference_impl/clients $(VENV)/clients $(ARGS)

# TorchRL's checkpoints and names, with other releases of it and of upstream.
CLIENTS := $(BIN)/python reference_impl/clients $(VENV)/clients
clients-releases: $(VENV)/.dev $(VENV)/clients/.installed $(VENV)/torchrl-0.11.1 $(VENV)/torchrl-0.14.1
	$(CLIENTS) --torchrl $(VENV)/torchrl-0.11.1 --upstream 0.11.0 test_torchrl_checkpoints.py
	$(CLIENTS) --torchrl $(VENV)/torchrl-0.14.1 --upstream 0.14.3 test_torchrl_checkpoints.py
	$(CLIENTS) --upstream 0.16.2 test_torchrl_checkpoints.py
	$(CLIENTS) --torchrl $(VENV)/torchrl-0.11.1 test_scan.py -k torchrl
	$(CLIENTS) --torchrl $(VENV)/torchrl-0.14.1 test_scan.py -k torchrl

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/tdspec lint

docs: $(VENV)/.docs
	$(BIN)/sphinx-build -W -b html $(ARGS) docs docs/_build/html

# The build runs the tutorials on the reference. This runs them on upstream, and as notebooks.
tutorials: $(VENV)/.dev
	$(PYTEST) tutorials/tests $(ARGS)

# Each notebook of the built site in a fresh environment, and again after the others.
fresh-notebooks: $(VENV)/.dev docs
	$(BIN)/python tools/notebooks docs/_build/html $(NAMES)

bench: $(VENV)/.dev $(VENV)/clients/.installed
	$(BIN)/python reference_impl/benchmarks --clients $(VENV)/clients --save .tdspec/bench $(ARGS)

# The saved results of `make bench`, as the tables of docs/performance.md.
figures: $(VENV)/.base
	$(BIN)/python reference_impl/benchmarks/publish.py .tdspec/bench docs/performance.md

# The files that repeat the spec: its JSON Schema, and the reference's docstrings.
generated: $(VENV)/.base
	$(BIN)/tdspec schema > $(VENV)/schema.json
	mv $(VENV)/schema.json spec/tensordict_spec/schema.json
	$(BIN)/python tools/docstrings.py --write

# Each backend's results in docs/matrix/, and the spec's measured version tags.
matrix: $(VENV)/.dev
	$(BIN)/python tools/matrix.py $(ARGS)

# The suite and the notebooks on other versions of Python and the libraries. It needs micromamba.
compat: workflows $(PLATFORMS:%=compat-%)

$(PLATFORMS:%=compat-%): compat-%: $(COMPAT)/%/.installed notebooks
	$(<D)/bin/python -m pip install -q --no-deps -e .
	@$(<D)/bin/python -V && $(<D)/bin/python -m pip list --format=freeze | grep -E '^(torch|numpy|pandas|pyarrow|zarr)=='
	$(<D)/bin/tdspec run --scripts .tdspec/failures/$* $(ARGS)
	$(QUIET) PATH="$(abspath $(<D))/bin:$$PATH" pytest -q -k notebook tutorials/tests docs/tests/test_doctests.py

notebooks: $(VENV)/.docs
	$(BIN)/python tools/tutorial_notebooks.py

# Our GitHub workflows, and the one that `tdspec new-backend` writes.
workflows: $(VENV)/.base $(COMPAT)/actionlint/bin/actionlint
	rm -rf .tdspec/starter && mkdir -p .tdspec/starter
	cd .tdspec/starter && $(abspath $(BIN))/tdspec new-backend sample >/dev/null
	PATH="$(abspath $(COMPAT))/actionlint/bin:$$PATH" actionlint .github/workflows/*.yml $$(find .tdspec/starter -path '*/workflows/*.yml')

clean:
	rm -rf docs/_build .tdspec .mypy_cache .pytest_cache .ruff_cache

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

$(VENV)/.dev $(VENV)/.docs: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[$*]'
	touch $@ $(VENV)/.base $(VENV)/.docs

# In a folder of their own, and without their dependencies, one of which is upstream.
$(VENV)/clients/.installed: reference_impl/clients/requirements.txt | $(BIN)/python
	rm -rf $(@D)
	$(BIN)/python -m pip install -q --no-deps --no-compile --target $(@D) -r $<
	touch $@

$(VENV)/torchrl-%: | $(BIN)/python
	$(BIN)/python -m pip install -q --no-deps --no-compile --target $@ torchrl==$*

$(COMPAT)/actionlint/bin/actionlint:
	$(CONDA) -p $(abspath $(COMPAT))/actionlint actionlint shellcheck

.PRECIOUS: $(COMPAT)/%/bin/python
$(COMPAT)/%/bin/python:
	$(CONDA) -p $(abspath $(COMPAT))/$* pip $(PACKAGES.$*)

# pip must keep conda's versions, and above all fetch no CUDA build of torch.
$(COMPAT)/%/.installed: pyproject.toml | $(COMPAT)/%/bin/python
	$(@D)/bin/python -m pip list --format=freeze | grep -E '^(torch|numpy|pandas|pyarrow)==' > $(@D)/held.txt
	$(@D)/bin/python -m pip install -q -c $(@D)/held.txt -e '.[docs,h5,zarr,redis,tabular,safetensors,progress]' ipykernel nbclient scipy
	touch $@

$(VENV)/jax/.installed: | $(BIN)/python
	$(BIN)/python -m pip install -q --upgrade --target $(@D) jax==0.10.2
	touch $@
