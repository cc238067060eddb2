# make [LUA=lua5.4]              build the module into build/$(LUA); LUA may also be luajit, lua5.1, lua5.2 or lua5.3
# make spec [SPEC=spec/move]     run the specs on that Lua; BUSTED_FLAGS=--filter=wedge narrows them
# make test                      run them all on Lua 5.4 and LuaJIT
# make run SCRIPT=file.lua       run a script against the checkout
# make bench                     run the benchmarks; takes PEERS=dir LEVEL=file ONLY=name QUICK=1
# make clean

LUA ?= lua5.4
BUILD ?= build/$(LUA)
SPEC ?= spec
SCRIPT ?= examples/level.lua
BUSTED ?= $(shell command -v busted)

CFLAGS ?= -O2 -g
LUA_CFLAGS ?= $(shell pkg-config --cflags $(LUA))
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
# A fused multiply-add rounds differently, and results must be the same on every platform.
COMPILE = -std=c99 -ffp-contract=off -Isrc $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
SHARED = -fPIC $(if $(filter Darwin,$(shell uname)),-bundle -undefined dynamic_lookup,-shared)

ZSTD_SOURCES := $(wildcard src/bind/zstd/*.c)
CORE_SOURCES := $(filter-out src/bind/zstd/%,$(wildcard src/*.[ch] src/*/*.[ch] src/*/*/*.[ch]))

# Exported to the interpreter, so that programs which a spec starts find the same modules.
LUA_ENV = LUA_PATH='$(CURDIR)/lua/?.lua;$(CURDIR)/lua/?/init.lua;$(CURDIR)/spec/?.lua;;' \
  LUA_CPATH='$(realpath $(BUILD))/?.so;;' THUD_LUA=$(LUA)

.PHONY: all spec test run bench clean
.DELETE_ON_ERROR:
MAKEFLAGS += --no-print-directory

all: $(if $(wildcard src/thud.c),$(BUILD)/thud/core.so)
ifeq ($(if $(ZSTD_SOURCES),$(shell pkg-config --exists libzstd && echo found)),found)
all: $(BUILD)/thud/zstd.so
endif
all:
	@mkdir -p $(BUILD)

$(BUILD)/thud/core.so: $(CORE_SOURCES)
	@mkdir -p $(@D)
	$(CC) $(COMPILE) $(LUA_CFLAGS) $(SHARED) src/thud.c -o $@ $(LDFLAGS) -lm

$(BUILD)/thud/zstd.so: $(ZSTD_SOURCES) $(wildcard src/bind/*.h src/bind/zstd/*.h)
	@mkdir -p $(@D)
	$(CC) $(COMPILE) $(LUA_CFLAGS) $(SHARED) $(ZSTD_SOURCES) -o $@ $(LDFLAGS) $(shell pkg-config --cflags --libs libzstd)

spec: all
	@$(LUA_ENV) $(RUN_WITH) $(LUA) $(or $(BUSTED),$(error busted is not installed)) $(BUSTED_FLAGS) $(SPEC)

test:
	@$(MAKE) spec LUA=lua5.4
	@$(MAKE) spec LUA=luajit

run: all
	@$(LUA_ENV) $(RUN_WITH) $(LUA) $(SCRIPT)

# The rock as users install it. LuaRocks builds in place, so it is given a copy of the sources.
build/tree/%/installed: $(CORE_SOURCES) $(shell find lua rockspec -type f 2>/dev/null)
	rm -rf $(@D) && mkdir -p $(@D)/source && cp -R src lua rockspec LICENSE $(@D)/source
	cd $(@D)/source && luarocks --lua-version $* --tree .. make --deps-mode=none rockspec/thud-0.1.0-1.rockspec
	rm -rf $(@D)/source && touch $@

tree_env = LUA_PATH='$(CURDIR)/build/tree/$1/share/lua/$1/?.lua;$(CURDIR)/build/tree/$1/share/lua/$1/?/init.lua;;' \
  LUA_CPATH='$(CURDIR)/build/tree/$1/lib/lua/$1/?.so;;'

bench: build/tree/5.4/installed build/tree/5.1/installed
	@$(call tree_env,5.4) lua5.4 bench/run.lua
	@$(call tree_env,5.1) luajit bench/run.lua

clean:
	rm -rf build
