.PHONY: bench

## bench: measure speed and memory; BENCH="board files" picks groups, or words from their rows
bench: $(BUILD)/life $(BUILD)/limit $(BUILD)/span
	@$(BUILD)/life tests/bench/run.lua $(BENCH)

$(BUILD)/limit: tests/bench/limit.c $(BUILD)/flags
	$(call step,compile) $(CC) $(ENGINE_CPPFLAGS) -std=c11 $(WARNINGS) -O2 -o $@ $<

$(BUILD)/span: $(BUILD)/tests/bench/span.o $(ENGINE_OBJECTS) $(call objects,src/formats)
	$(call step,link) $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(MODULE_LIBS)
