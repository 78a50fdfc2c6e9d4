.PHONY: check-notebook

# Debian's Jupyter packages are for its own Python, which need not be the first on the path.
PYTHON ?= /usr/bin/python3

## check-notebook: drive the kernel with Jupyter's own client, and run examples/tour.ipynb
check-notebook: $(BUILD)/life
	@$(call require,jupyter scripts plots)
	@LIFE=$(abspath $<) $(PYTHON) -B tests/notebook/kernel_check.py
