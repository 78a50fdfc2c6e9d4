# `make help` lists the targets. Each job has a file in mk/.
VERSION := 2.0.0
BUILD ?= build

ifeq ($(filter setup,$(MAKECMDGOALS)),)

include mk/build.mk $(filter-out mk/build.mk,$(sort $(wildcard mk/*.mk)))

else

# The other goals go to a new make, which finds the packages in place when it reads its rules.
LATER := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: setup $(LATER)

## setup: install the missing Debian or Ubuntu packages; nothing else installs any
setup:
	@tools/packages.sh install module program scripts solver plots test
	$(if $(LATER),@$(MAKE) --no-print-directory $(LATER))

$(LATER): setup
	@:

endif
