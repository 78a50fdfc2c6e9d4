.PHONY: fuzz

SECONDS_EACH ?= 600

# The unrolled loops take clang minutes to instrument. They read no input, and `sanitize` covers them.
## fuzz: run each libFuzzer target for ten minutes; takes SECONDS_EACH and TARGETS="rle rule"
fuzz: $(BUILD)/life
	@$(call require,fuzz scripts)
	+@$(MAKE) CC=clang BUILD=$(BUILD)/fuzz $(BUILD)/fuzz/fuzzer LOOPS_CFLAGS=-fno-sanitize=all \
	  CFLAGS='-O1 -g -fno-sanitize-recover=all -fsanitize=address,undefined,fuzzer-no-link'
	@$(BUILD)/life tests/fuzz/run.lua $(BUILD)/fuzz/fuzzer $(SECONDS_EACH) $(TARGETS)

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/driver.o $(MODULE_OBJECTS)
	$(call step,link) $(CC) $(ALL_CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(HOST_LIBS) $(MODULE_LIBS)
