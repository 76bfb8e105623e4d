# The addon under sanitizers, for Linux with clang 16 or later. Run by scripts/lib/instrumented.mjs, which sets the variables.
# The parse tables hold no pointers of their own making, and come from the ordinary library.

STAGED := native/libraries/staged
LIBRARIES := native/libraries/build/Release

SOURCES := $(filter-out native/addon.cc native/libraries/% native/grammars/%,$(wildcard native/*.cc native/*/*.cc native/*/*.c))
SOURCES += $(STAGED)/tree-sitter/src/lib.c $(shell find $(STAGED) -name '*_scanner.c' -not -name 'upstream_*')

ifeq ($(KIND),address)
SANITIZE := -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
SOURCES += test/instrumented/fuzzing_addon.cc
FUZZER := $(shell $(CLANG) -print-file-name=libclang_rt.fuzzer_no_main-$(shell uname -m).a)
else
SANITIZE := -fsanitize=thread
# The sanitizer must see RE2's locks.
SOURCES += native/addon.cc $(shell find $(STAGED)/re2 -name '*.cc')
endif

FLAGS := $(SANITIZE) -O1 -gline-tables-only -fPIC -fvisibility=hidden -fno-omit-frame-pointer -MMD -MP -w \
  -DNAPI_VERSION=8 -DNAPI_CPP_EXCEPTIONS -DNODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS -D_DEFAULT_SOURCE \
  -DTREE_SITTER_REUSE_ALLOCATOR -DTREE_SITTER_HIDE_SYMBOLS \
  $(addprefix -I,native $(STAGED) $(NODE_HEADERS) node_modules/node-addon-api) \
  $(addprefix -I$(STAGED)/,tree-sitter/include tree-sitter/src typescript/typescript/src re2/re2 re2/abseil-cpp)
OBJECTS := $(SOURCES:%=$(OUT)/%.o)

# -Bsymbolic: coverage must go to our libFuzzer, and not to the stubs in the sanitizer's runtime.
$(OUT)/build/Release/canopy.node: $(OBJECTS) $(LIBRARIES)/parsers.a
	mkdir -p $(@D)
	$(CLANG) --driver-mode=g++ -shared -Wl,-Bsymbolic -o $@ $^ $(LIBRARIES)/regex.a $(FUZZER)

$(OUT)/%.cc.o: %.cc
	mkdir -p $(@D)
	$(LAUNCHER) $(CLANG) --driver-mode=g++ -std=c++20 -DNDEBUG $(FLAGS) -c $< -o $@

# With assertions: they alone see a scanner overflow the buffer within the parser.
# Upstream copies no bytes from null, which every C library allows.
$(OUT)/%.c.o: %.c
	mkdir -p $(@D)
	$(LAUNCHER) $(CLANG) -std=c11 $(FLAGS) -fno-sanitize=nonnull-attribute -c $< -o $@

-include $(OBJECTS:.o=.d)
