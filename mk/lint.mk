.PHONY: lint lint-layout lint-layers lint-c lint-lua lint-python lint-types format

# FILES narrows the checks and the formatting to some files or folders.
FILES = src lua rules scripts tests tools
sources = $(sort $(shell find $(FILES) -type f -name '$(1)'))
C_FILES = $(call sources,*.[ch])
LUA_FILES = $(call sources,*.lua)
PYTHON_FILES = $(call sources,*.py)
BLACK := black --quiet --line-length=100

## lint: run every static check; FILES="src/host lua/life/cli.lua" checks only those
lint: lint-layout lint-layers lint-lua lint-python lint-types lint-c

lint-layout:
	$(if $(C_FILES),@clang-format --dry-run --Werror $(C_FILES))
	$(if $(LUA_FILES),@stylua --check $(LUA_FILES))
	$(if $(PYTHON_FILES),@$(BLACK) --check --diff $(PYTHON_FILES))

lint-layers:
	@$(LUA) tools/layers.lua $(filter src/%,$(C_FILES))

lint-lua:
	$(if $(LUA_FILES),@luacheck --quiet --codes $(LUA_FILES))

lint-python:
	$(if $(PYTHON_FILES),@pyflakes3 $(PYTHON_FILES))

# Types cross files, so this check is all or nothing.
lint-types: $(if $(filter-out tests/%,$(LUA_FILES)),$(BUILD)/lint/types)

$(BUILD)/lint/types: .luarc.json $(shell find lua scripts src tools -name '*.lua')
	@mkdir -p $(@D)
	@lua-language-server --check=. --checklevel=Warning --logpath=$(@D)/log \
	  --metapath=$(abspath $(@D))/meta >$@.out || { tr '\r' '\n' <$@.out | grep -v '^ *$$\|^[>=]'; false; }
	@touch $@

lint-c: $(patsubst %.c,$(BUILD)/lint/%.tidy,$(filter %.c,$(C_FILES)))

$(BUILD)/lint/%/loops.tidy: TIDY_FLAGS := -DKERNEL_NAME=portable -DKERNEL_BYTES=16

# With its default of 225,000 nodes for a function, the analyzer would take most of the time of CI.
$(BUILD)/lint/%.tidy: %.c .clang-tidy
	@mkdir -p $(@D)
	@echo clang-tidy $<
	@$(CC) $(ALL_CPPFLAGS) $(TIDY_FLAGS) -MM -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(patsubst -I/%,-isystem /%,$(ALL_CPPFLAGS)) $(TIDY_FLAGS) \
	  -std=c11 $(WARNINGS) -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=25000
	@touch $@

-include $(shell find $(BUILD)/lint -name '*.tidy.d' 2>/dev/null)

## format: lay out all the code; takes FILES too
format:
	$(if $(C_FILES),@clang-format -i $(C_FILES))
	$(if $(LUA_FILES),@stylua $(LUA_FILES))
	$(if $(PYTHON_FILES),@$(BLACK) $(PYTHON_FILES))
