# The drop-in folder. Its binaries are built with LuaJIT's headers, which also fit the plain Lua 5.1 of love.js, and are
# named as lua/thud/native.lua expects. zig builds them for every platform; `make dist ZIG=` does without it.

ZIG_VERSION = 0.15.2
ZIG ?= $(firstword $(wildcard $(CURDIR)/build/tools/zig/bin/zig) $(shell command -v zig))
MINGW = x86_64-w64-mingw32-
HOST_ARCH = $(patsubst x86_64,x64,$(patsubst aarch64,arm64,$(patsubst i686,x86,$(shell uname -m))))
HOST_PLATFORMS = $(if $(MACOS),macos-x64 macos-arm64,linux-$(HOST_ARCH))
ZIG_PLATFORMS = linux-x64 linux-arm64 windows-x64 macos-x64 macos-arm64 android-arm64 android-arm web
PLATFORMS := $(if $(ZIG),$(ZIG_PLATFORMS),$(HOST_PLATFORMS) $(if $(shell command -v $(MINGW)gcc),windows-x64))

DIST_CFLAGS ?= -O2
LUAJIT_CFLAGS ?= $(shell pkg-config --cflags luajit)
BIN = build/bin/$(if $(ZIG),zig,cc)
binary = $(BIN)/$1/core.$(if $(filter web,$1),wasm,$(if $(filter windows-%,$1),dll,so))
WEB_SCRIPTS = $(wildcard src/platforms/web/*js)

define GET_ZIG
zig $(ZIG_VERSION) builds for Linux, Windows, macOS, Android and the web. Put it on PATH, or run:
  micromamba create -y -p build/tools/zig -c conda-forge zig=$(ZIG_VERSION)
endef
export GET_ZIG

.PHONY: dist web

dist: $(foreach platform,$(PLATFORMS),$(call binary,$(platform)))
	@rm -rf build/dist && mkdir -p build/dist && cp -R lua/thud build/dist && cp LICENSE build/dist/thud
	@for file in $(^:$(BIN)/%=%); do mkdir -p build/dist/thud/bin/$${file%/*} && cp $(BIN)/$$file build/dist/thud/bin/$$file || exit; done
	@$(if $(filter web,$(PLATFORMS)),mkdir build/dist/thud/web && cp $(WEB_SCRIPTS) build/dist/thud/web)
	@echo "Copy build/dist/thud into your game. It has binaries for: $(strip $(PLATFORMS))"
	@if command -v zip >/dev/null; then cd build/dist && zip -qr thud.zip thud && echo "build/dist/thud.zip holds the same."; \
	  else echo "To get it as one file too, install zip and run this again."; fi
	@$(if $(ZIG),,echo "$$GET_ZIG")

web: $(call binary,web) node_modules/.package-lock.json
	@sh src/platforms/web/site.sh $(if $(RELEASE),--release) $< "$$GAME" build/web

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

build/bin/%: CFLAGS = $(DIST_CFLAGS)
build/bin/%: LUA_CFLAGS = $(LUAJIT_CFLAGS)

# With zig.

TARGET_linux-x64 = x86_64-linux-gnu.2.17
TARGET_linux-arm64 = aarch64-linux-gnu.2.17
TARGET_windows-x64 = x86_64-windows-gnu
TARGET_macos-x64 = x86_64-macos.10.11 -undefined dynamic_lookup
TARGET_macos-arm64 = aarch64-macos.11.0 -undefined dynamic_lookup
TARGET_android-arm64 = aarch64-linux-android
# Without softfp, floating point is done in software.
TARGET_android-arm = arm-linux-androideabi -mcpu=generic+v7a+vfp3d16 -mfloat-abi=softfp
TARGET_web = wasm32-freestanding -mcpu=mvp+bulk_memory+mutable_globals+nontrapping_fptoint+sign_ext

ZIG_CC = $(ZIG) cc -target $(TARGET_$(notdir $(@D))) -s -fPIC
# LuaJIT raises an error by unwinding the stack, through our functions. Fortified headers, as macOS has by default,
# would call functions that base/libc.h does not list.
ZIG_COMPILE = $(ZIG_CC) $(COMPILE) $(LUA_CFLAGS) -fno-math-errno -funwind-tables -fno-sanitize=undefined \
  -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=0
# zig has no C library for Android or love.js, and takes minutes to build the one for Windows. See base/libc.h.
WITHOUT_LIBC = -nostdlib -fhosted -fno-stack-protector -DWITHOUT_LIBC_HEADERS -Isrc/platforms/include

$(patsubst %,build/bin/zig/%/core.so,$(filter linux-% macos-%,$(ZIG_PLATFORMS))): $(CORE_SOURCES)
	@mkdir -p $(@D)
	$(ZIG_COMPILE) -shared src/thud.c -o $@

# Android looks for a library's imports only in those that it names, and empty stand-ins are enough to name them.
# Its newer phones have pages of 16 KB.
$(patsubst %,build/bin/zig/%/core.so,$(filter android-%,$(ZIG_PLATFORMS))): $(CORE_SOURCES)
	@mkdir -p $(@D) && : >$(@D)/empty.c
	for name in love m c; do $(ZIG_CC) -nostdlib -shared -Wl,-soname,lib$$name.so $(@D)/empty.c -o $(@D)/$$name.so || exit; done
	$(ZIG_COMPILE) $(WITHOUT_LIBC) -shared -Wl,-soname,thud.core.so,-z,max-page-size=16384,--no-as-needed src/thud.c \
	  $(@D)/love.so $(@D)/m.so $(@D)/c.so -o $@

# LÖVE keeps LuaJIT in lua51.dll, and every Windows has msvcrt.dll. Linking takes only the names to import from them;
# zig supplies the maths. The guard of mm_malloc.h keeps the compiler's SSE header from asking for the C library's.
NAMES_lua51 = echo '\#include <lauxlib.h>' | $(ZIG_CC) $(WITHOUT_LIBC) $(LUA_CFLAGS) -E -xc - | \
  grep -oE 'luaL?_[a-z]+[) ]+\(' | tr -d '() '
NAMES_msvcrt = grep -oE '\b(mem|str)[a-z]+\(' src/base/libc.h | tr -d '('

build/bin/zig/windows-x64/%.lib: src/base/libc.h
	@mkdir -p $(@D)
	{ echo EXPORTS; $(NAMES_$*); } >$(@:.lib=.def)
	$(ZIG) dlltool -m i386:x86-64 -D $*.dll -d $(@:.lib=.def) -l $@

build/bin/zig/windows-x64/core.dll: $(CORE_SOURCES) $(wildcard src/platforms/windows/*) \
  build/bin/zig/windows-x64/lua51.lib build/bin/zig/windows-x64/msvcrt.lib
	$(ZIG_COMPILE) $(WITHOUT_LIBC) -D__MM_MALLOC_H -shared src/thud.c $(filter-out $(CORE_SOURCES),$^) -o $@

# A side module: it lives in the memory and the function table of love.wasm.
build/bin/zig/web/core.wasm: $(CORE_SOURCES) $(wildcard src/platforms/web/*.c)
	@mkdir -p $(@D)
	for source in src/thud.c $(filter src/platforms/web/%,$^); do \
	  $(ZIG_COMPILE) $(WITHOUT_LIBC) -fvisibility=hidden -DFOR_LOVE_JS -c $$source -o $(@D)/$$(basename $$source .c).o || exit; done
	$(ZIG) wasm-ld --shared --experimental-pic -Bsymbolic --unresolved-symbols=import-dynamic --strip-all $(@D)/*.o -o $@

# Without zig: for this machine, and for Windows with mingw.

build/bin/cc/linux-$(HOST_ARCH)/core.so: $(CORE_SOURCES)
	@mkdir -p $(@D)
	$(CC) $(COMPILE) $(LUA_CFLAGS) $(SHARED) -s src/thud.c -o $@ -lm

build/bin/cc/macos-%/core.so: $(CORE_SOURCES)
	@mkdir -p $(@D)
	$(CC) $(COMPILE) $(LUA_CFLAGS) $(SHARED) -arch $(*:x64=x86_64) -mmacosx-version-min=10.9 src/thud.c -o $@

build/bin/cc/windows-x64/core.dll: $(CORE_SOURCES)
	@mkdir -p $(@D)
	$(MINGW)gcc $(COMPILE) $(LUA_CFLAGS) -c src/thud.c -o $(@D)/core.o
	{ echo EXPORTS; $(MINGW)nm -u $(@D)/core.o | grep -o 'luaL\{0,1\}_.*'; } >$(@D)/lua51.def
	cd $(@D) && $(MINGW)dlltool -D lua51.dll -d lua51.def -l lua51.a
	$(MINGW)gcc -shared -s -static-libgcc $(@D)/core.o $(@D)/lua51.a -o $@

build/bin/%:
	@echo "There is no way to build for $(notdir $(@D)) here. The platforms are: $(ZIG_PLATFORMS)." >&2
	@$(if $(ZIG),,echo "$$GET_ZIG" >&2)
	@exit 1
