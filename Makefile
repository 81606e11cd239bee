LUA ?= 5.4
BUILD ?= build/$(LUA)
CFLAGS ?= -O2
WARNINGS = -std=c11 -Wall -Wextra -Wpedantic

INTERPRETER = $(if $(filter jit,$(LUA)),luajit,lua$(LUA))
LUA_CFLAGS ?= $(shell pkg-config --cflags $(INTERPRETER))
RUN = LUA_PATH='lua/?.lua;lua/?/init.lua;;' LUA_CPATH='$(BUILD)/?.so;;' $(INTERPRETER)

SOURCES = $(wildcard csrc/*/*.c csrc/binding/*/*.c)
OBJECTS = $(SOURCES:csrc/%.c=$(BUILD)/objects/%.o)
LIBRARY = $(BUILD)/ellipsa/core.so

.PHONY: all spec run clean
all: $(LIBRARY)

$(LIBRARY): $(OBJECTS)
	@mkdir -p $(@D)
	@$(CC) -shared $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/objects/%.o: csrc/%.c
	@mkdir -p $(@D)
	@$(CC) $(WARNINGS) $(CFLAGS) -fPIC -MMD -MP -Icsrc $(LUA_CFLAGS) -c -o $@ $<

# make spec [LUA=jit] [SPEC=spec/plane]
spec: $(LIBRARY)
	@$(RUN) $$(command -v busted) $(SPEC)

# make run [LUA=jit] SCRIPT=file.lua
run: $(LIBRARY)
	@$(RUN) $(SCRIPT)

clean:
	rm -rf build

-include $(OBJECTS:.o=.d)
