VERSION := 1.0.0
BUILD ?= build

PKG_CONFIG ?= pkg-config
LUA ?= lua5.4
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wformat=2
LIBRARIES := zlib libpng cgif libmd
LUA_CFLAGS ?= $(shell $(PKG_CONFIG) --cflags lua5.4)
ALL_CPPFLAGS := -Isrc -D_GNU_SOURCE -DLIFE_VERSION='"$(VERSION)"' $(LUA_CFLAGS) \
  $(shell $(PKG_CONFIG) --cflags $(LIBRARIES) libedit) $(CPPFLAGS)
ALL_CFLAGS := -std=c11 -pthread -fPIC -fvisibility=hidden $(WARNINGS) $(CFLAGS)
MODULE_LIBS := $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lm
HOST_LIBS := $(shell $(PKG_CONFIG) --libs lua5.4 libedit)

KERNELS := portable $(if $(filter x86_64%,$(shell $(CC) -dumpmachine)),avx2 avx512)
KERNEL_FLAGS_portable := -DKERNEL_BYTES=16
KERNEL_FLAGS_avx2 := -DKERNEL_BYTES=32 -mavx2 -mpopcnt
KERNEL_FLAGS_avx512 := -DKERNEL_BYTES=64 -mavx512f -mpopcnt

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1:%=src/%/*.c)))
KERNEL_OBJECTS := $(KERNELS:%=$(BUILD)/kernel_%.o)
MODULE_OBJECTS := $(call objects,engine formats analysis binding) $(KERNEL_OBJECTS) $(BUILD)/embedded.o
HOST_OBJECTS := $(call objects,host)
EMBEDDED := $(shell find lua scripts patterns -name '*.lua' -o -name '*.rle')

.PHONY: all
.DELETE_ON_ERROR:
all: $(BUILD)/life $(BUILD)/life.so

$(BUILD)/life: $(HOST_OBJECTS) $(MODULE_OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(HOST_LIBS) $(MODULE_LIBS)

$(BUILD)/life.so: $(MODULE_OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -shared -o $@ $^ $(MODULE_LIBS)

$(BUILD)/src/%.o: src/%.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(KERNEL_OBJECTS): $(BUILD)/kernel_%.o: src/engine/kernel/kernel.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -DKERNEL_NAME=$* $(KERNEL_FLAGS_$*) -MMD -MP -c -o $@ $<

$(BUILD)/embedded.c: tools/embed.lua $(EMBEDDED) $(sort $(dir $(EMBEDDED)))
	@mkdir -p $(@D)
	@$(LUA) tools/embed.lua $(EMBEDDED) >$@

$(BUILD)/embedded.o: $(BUILD)/embedded.c src/binding/embedded.h
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -c -o $@ $<

-include $(MODULE_OBJECTS:.o=.d) $(HOST_OBJECTS:.o=.d)

include $(sort $(wildcard mk/*.mk))
