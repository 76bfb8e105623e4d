# Third-party code, compiled once into static libraries that every build of the addon links.
{
  "includes": ["staged/sources.gypi"],
  "target_defaults": {
    "standalone_static_library": 1,
    "win_delay_load_hook": "false",
    "defines": ["NDEBUG", "NOMINMAX"],
    "cflags": ["-w", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"],
    "cflags!": ["-fno-omit-frame-pointer"],
    "xcode_settings": { "GCC_SYMBOLS_PRIVATE_EXTERN": "YES", "GCC_INHIBIT_ALL_WARNINGS": "YES" }
  },
  "targets": [
    {
      "target_name": "parsers",
      "type": "static_library",
      "sources": ["<@(c_sources)"],
      "include_dirs": [".", "staged/tree-sitter/include", "staged/tree-sitter/src", "staged/typescript/typescript/src"],
      "defines": ["TREE_SITTER_REUSE_ALLOCATOR", "TREE_SITTER_HIDE_SYMBOLS", "_DEFAULT_SOURCE"],
      # The runtime is many small functions over structs; GCC's usual limits on inlining cost a tenth of a parse.
      "cflags_c": ["-std=c11", "-finline-limit=2000", "--param=inline-unit-growth=300", "-fno-tree-slp-vectorize"]
    },
    {
      "target_name": "regex",
      "type": "static_library",
      "sources": ["<@(re2_sources)"],
      "include_dirs": ["staged/re2/re2", "staged/re2/abseil-cpp"],
      "cflags!": ["-O3"],
      "cflags": ["-O2"],
      "cflags_cc": ["-std=c++20"]
    }
  ]
}
