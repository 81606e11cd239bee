# How a Lua module is linked for $(TARGET), and what the loader calls that platform.

PROCESSOR := $(firstword $(subst -, ,$(TARGET)))
ARCH := $(or $(if $(filter x86_64 amd64,$(PROCESSOR)),x64),$(if $(filter i%86,$(PROCESSOR)),x86),\
	$(if $(filter aarch64 arm64,$(PROCESSOR)),arm64),$(if $(filter arm%,$(PROCESSOR)),arm),$(PROCESSOR))

ifneq ($(findstring mingw,$(TARGET))$(findstring windows,$(TARGET)),)
SYSTEM := windows
EXTENSION := dll
SHARED := -shared -static-libgcc
# A DLL names the DLL that it takes Lua from. LÖVE's and LuaJIT's is lua51.dll.
LUA_DLL ?= lua$(subst .,,$(subst jit,5.1,$(LUA))).dll
LUA_IMPORTS = $(BUILD)/lua-imports.a
else ifneq ($(findstring apple,$(TARGET)),)
SYSTEM := macos
EXTENSION := so
SHARED := -bundle -undefined dynamic_lookup
else
SYSTEM := $(if $(findstring linux,$(TARGET)),linux,$(if $(findstring bsd,$(TARGET)),bsd,other))
EXTENSION := so
SHARED := -shared
endif

PLATFORM ?= $(SYSTEM)-$(ARCH)
