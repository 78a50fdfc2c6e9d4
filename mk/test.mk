.PHONY: test

## test: run the specs; SPEC=tests/board_spec.lua runs one file, SPEC=--filter=WORD some by name
test: all
	$(BUILD)/life tests/run.lua $(SPEC)
