# make [LUA=lua5.4]              build the module into build/$(LUA); LUA may also be luajit, or lua5.1 to lua5.5
# make DEBUG=1 ...               any of these with a debug build: quick to compile, and with assertions
# make spec [SPEC=spec/move]     run the specs on that Lua; BUSTED_FLAGS=--filter=wedge narrows them
# make spec ROCK=1               run them against the rock as LuaRocks builds it, installed into build/tree
# make test                      run them all on Lua 5.4 and LuaJIT
# make run SCRIPT=file.lua       run a script against the checkout
# make play GAME=platformer      play an example in LÖVE: platformer, survivors, room, breakout or sokoban
# make picture                   play them all by script, and remake docs/games.png
# make bench                     run the benchmarks; takes PEERS=dir PLAIN_C=file LEVEL=file ONLY=name QUICK=1
# make figures LEVELS="a b"      run them on each level, and rewrite docs/performance.md; needs PEERS and PLAIN_C
# make web-figures LEVELS="a b"  the same for the figures in a browser
# make dist                      build/dist/thud, the folder to drop into a LÖVE game; takes PLATFORMS="linux-x64 ..."
# make web GAME=folder           build/web, a site that plays your game, or an example by its name; takes RELEASE=1
# make lib                       build/$(LUA)/libthud.a and build/$(LUA)/include/thud.h, for a C host
# make format                    format all C, Lua and JavaScript
# make coverage                  report the lines that the specs run
# make fuzz TARGET=world         fuzz world, rollback, polygon or map with clang's libFuzzer; takes SECONDS=600
# make cross                     run the binaries for Arm Linux and Android (qemu) and for Windows (wine)
# make golden                    rewrite the hash that the long scene must end on
# make clean

LUA ?= lua5.4
ifdef DEBUG
BUILD ?= build/$(LUA)-debug
CFLAGS ?= -O0 -g
CPPFLAGS += -DTHUD_DEBUG
endif
ifdef ROCK
BUILD ?= build/$(LUA)-rock
endif
BUILD ?= build/$(LUA)
SPEC ?= spec
SCRIPT ?= examples/level.lua
INTERPRETER = $(LUA)
BUSTED ?= $(shell command -v busted)

CFLAGS ?= -O2 -g
LUA_CFLAGS ?= $(shell pkg-config --cflags $(LUA))
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
# A fused multiply-add rounds differently, and results must be the same on every platform.
COMPILE = -std=c99 -ffp-contract=off -Isrc $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
MACOS := $(filter Darwin,$(shell uname))
SHARED = -fPIC $(if $(MACOS),-bundle -undefined dynamic_lookup,-shared)

ZSTD_SOURCES := $(wildcard src/bind/zstd/*.c)
CORE_SOURCES := $(filter-out src/bind/zstd/% src/bind/embed/% src/platforms/%,$(wildcard src/*.[ch] src/*/*.[ch] src/*/*/*.[ch]))
LUA_MODULES := $(sort $(shell find lua -name '*.lua' ! -path 'lua/thud/types/*'))

# Where the C module and the Lua modules under test are. The rock for LuaJIT is the one for Lua 5.1.
ifdef ROCK
ROCK_LUA = $(if $(filter luajit,$(LUA)),5.1,$(LUA:lua%=%))
CORE = build/tree/$(ROCK_LUA)/installed
MODULES = $(CURDIR)/build/tree/$(ROCK_LUA)/share/lua/$(ROCK_LUA)
ROCK_CPATH = $(CURDIR)/build/tree/$(ROCK_LUA)/lib/lua/$(ROCK_LUA)/?.so;
else
CORE = $(BUILD)/thud/core.so
MODULES = $(CURDIR)/lua
endif

# Exported to the interpreter, so that programs which a spec starts find the same modules.
LUA_ENV = LUA_PATH='$(MODULES)/?.lua;$(MODULES)/?/init.lua;$(CURDIR)/spec/?.lua;;' \
  LUA_CPATH='$(ROCK_CPATH)$(realpath $(BUILD))/?.so;;' THUD_LUA=$(INTERPRETER)

.PHONY: all syntax spec test run play picture bench figures web-figures lib format coverage fuzz cross golden clean
.DELETE_ON_ERROR:
MAKEFLAGS += --no-print-directory

all: $(CORE)
ifeq ($(if $(ZSTD_SOURCES),$(shell pkg-config --exists libzstd && echo found)),found)
all: $(BUILD)/thud/zstd.so
endif
all:
	@mkdir -p $(BUILD)

$(BUILD)/thud/core.so: $(CORE_SOURCES)
	@mkdir -p $(@D)
	$(CC) $(COMPILE) $(LUA_CFLAGS) $(SHARED) src/thud.c -o $@ $(LDFLAGS) -lm

$(BUILD)/thud/zstd.so: $(ZSTD_SOURCES) $(wildcard src/bind/tools/*.h src/bind/zstd/*.h)
	@mkdir -p $(@D)
	$(CC) $(COMPILE) $(LUA_CFLAGS) $(SHARED) $(ZSTD_SOURCES) -o $@ $(LDFLAGS) $(shell pkg-config --cflags --libs libzstd)

syntax:
	$(CC) $(COMPILE) $(LUA_CFLAGS) -Werror -fsyntax-only src/thud.c $(ZSTD_SOURCES)

# It is the state's allocator until the very end, so it must not be unloaded.
$(BUILD)/meter.so: spec/robustness/meter.c
	@mkdir -p $(@D)
	$(CC) -std=c99 -O2 $(WARNINGS) $(CPPFLAGS) $(LUA_CFLAGS) $(SHARED) $< -o $@ $(if $(MACOS),,-Wl,-z,nodelete)

spec: all $(BUILD)/meter.so
	@$(LUA_ENV) $(RUN_WITH) $(INTERPRETER) $(or $(BUSTED),$(error busted is not installed)) $(BUSTED_FLAGS) $(SPEC)

# The two run side by side, and the second one's output waits. The totals come again at the end, after the lists of
# specs that failed, or are pending for lack of a program or data.
test:
	@mkdir -p build && rm -f build/test-*.log build/test-failed
	@spec() { $(MAKE) spec LUA=$$1 2>&1 || touch build/test-failed; }; \
	  spec luajit >build/test-luajit.log & \
	  echo "lua5.4:"; spec lua5.4 | tee build/test-lua5.4.log; \
	  wait; echo "luajit:"; cat build/test-luajit.log
	@echo; for lua in lua5.4 luajit; do echo "$$lua: $$(grep -a ' / .* pending' build/test-$$lua.log)"; done
	@[ ! -f build/test-failed ]

run: all
	@$(LUA_ENV) $(RUN_WITH) $(INTERPRETER) $(SCRIPT)

GAMES = $(patsubst examples/%/main.lua,%,$(wildcard examples/*/main.lua))

play:
	@$(if $(filter $(GAMES),$(GAME)),,$(error Name a game: make play GAME=name, with one of $(GAMES)))
	@command -v love >/dev/null && pkg-config --exists luajit || { \
	  echo "The games need LÖVE 11 and LuaJIT's headers. On Debian or Ubuntu:"; \
	  echo "  sudo apt-get install love libluajit-5.1-dev gcc make pkg-config"; exit 1; } >&2
	@$(MAKE) -s run LUA=luajit INTERPRETER=love SCRIPT=examples/$(GAME)

picture:
	@sh .ci/steps/games --picture

# The rock as users install it. LuaRocks builds in place, so it is given a copy of the sources.
build/tree/%/installed: $(CORE_SOURCES) $(shell find lua rockspec -type f 2>/dev/null)
	rm -rf $(@D) && mkdir -p $(@D)/source && cp -R src lua rockspec LICENSE $(@D)/source
	cd $(@D)/source && luarocks --lua-version $* $(LUAROCKS_FLAGS) --tree "$(CURDIR)/$(@D)" make --deps-mode=none \
	  rockspec/thud-0.2.0-1.rockspec
	rm -rf $(@D)/source && touch $@

bench:
	@for lua in lua5.4 luajit; do $(MAKE) run ROCK=1 LUA=$$lua SCRIPT=bench/run.lua || exit; done

LEVELS ?= $(wildcard $(THUD_DATA)/levels/platform.txt $(THUD_DATA)/levels/city.txt)

figures:
	@$(if $(and $(PEERS),$(PLAIN_C),$(LEVELS)),,$(error make figures needs PEERS, PLAIN_C and LEVELS))
	@rm -f build/figures.tsv
	@for level in $(LEVELS); do $(MAKE) bench LEVEL=$$level RESULTS=build/figures.tsv ONLY= || exit; done
	@lua5.4 bench/publish.lua build/figures.tsv docs

web-figures: node_modules/.package-lock.json
	@$(if $(and $(PEERS),$(LEVELS)),rm -f build/web-figures.tsv,$(error make web-figures needs PEERS and LEVELS))
	@$(MAKE) dist PLATFORMS=web >/dev/null
	@for level in $(LEVELS); do LEVEL=$$level RESULTS=build/web-figures.tsv node bench/web/run.mjs || exit; done
	@lua5.4 bench/publish.lua build/web-figures.tsv docs --web

include src/platforms/dist.mk

lib: $(BUILD)/libthud.a $(BUILD)/include/thud.h

build/embed/modules.inc: src/bind/embed/pack.lua $(LUA_MODULES)
	@mkdir -p $(@D)
	$(INTERPRETER) $< lua/thud/init.lua $(filter-out lua/thud/init.lua,$(LUA_MODULES)) >$@

$(BUILD)/libthud.a: src/bind/embed/embed.c src/bind/embed/thud.h build/embed/modules.inc $(CORE_SOURCES)
	@mkdir -p $(@D)
	$(CC) $(COMPILE) $(LUA_CFLAGS) -Ibuild/embed -fPIC -c $< -o $(@D)/embed.o
	$(AR) rcs $@ $(@D)/embed.o

$(BUILD)/include/thud.h: src/bind/embed/thud.h
	mkdir -p $(@D) && cp $< $@

$(BUILD)/host: examples/host.c $(BUILD)/libthud.a $(BUILD)/include/thud.h
	$(CC) $(WARNINGS) $(CFLAGS) -I$(BUILD)/include $< $(BUILD)/libthud.a $(shell pkg-config --cflags --libs $(LUA)) -lm -o $@

format:
	@sh .ci/steps/format --fix

coverage:
	@sh .ci/steps/coverage

SECONDS ?= 600
FUZZ_SOURCES = spec/fuzz/host.c spec/robustness/meter.c $(ZSTD_SOURCES)

build/fuzz/host: $(FUZZ_SOURCES) $(CORE_SOURCES)
	@mkdir -p $(@D)
	clang $(COMPILE) -DTHUD_DEBUG -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all $(FUZZ_SOURCES) src/thud.c \
	  $(shell pkg-config --cflags --libs lua5.4 libzstd) -o $@

# What it learns stays in build/fuzz, and so does an input that fails: FUZZ_FLAGS=that-file runs it again.
FUZZ_FLAGS ?= -max_total_time=$(SECONDS) build/fuzz/$(TARGET) spec/fuzz/corpus/$(TARGET)

fuzz: build/fuzz/host
	@mkdir -p build/fuzz/$(or $(TARGET),$(error make fuzz needs TARGET=world, rollback, polygon or map))
	@$(LUA_ENV) THUD_FUZZ=$(TARGET) $< -timeout=120 -detect_leaks=0 -artifact_prefix=build/fuzz/$(TARGET)- $(FUZZ_FLAGS)

cross:
	@sh .ci/run arm aarch64 windows

golden:
	@$(MAKE) run SCRIPT='spec/determinism/run.lua --rewrite'

clean:
	rm -rf build node_modules thud/core.so src/thud.o zstd.so
	@[ ! -d thud ] || rmdir thud
