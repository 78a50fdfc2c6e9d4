.PHONY: test

## test: run the tests; SPEC=tests/board_spec.lua runs one file, SPEC=--filter=WORD some by name
test: all
	@$(call require,scripts test)
	@$(BUILD)/life tests/run.lua $(SPEC)
