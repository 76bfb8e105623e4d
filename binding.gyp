# Our own C++. Third-party code comes from the static libraries of native/libraries/binding.gyp.
{
  "variables": {
    "staged": "native/libraries/staged",
    "libraries_folder": "<(module_root_dir)/native/libraries/build/Release",
    "warnings_are_errors": "<!(node -p \"Number(Boolean(process.env.CI))\")"
  },
  "targets": [
    {
      "target_name": "canopy",
      "sources": [
        "native/addon.cc",
        "native/file_stamps.cc",
        "native/job.cc",
        "native/plan.cc",
        "native/slab.cc",
        "native/facts/bindings.cc",
        "native/facts/docs.cc",
        "native/facts/embedding.cc",
        "native/facts/expressions.cc",
        "native/facts/extractor.cc",
        "native/facts/injection.cc",
        "native/facts/narrowing.cc",
        "native/facts/rules.cc",
        "native/query/general_query.cc",
        "native/query/pattern.cc",
        "native/query/predicate.cc",
        "native/query/query_shape.cc",
        "native/search/code_matcher.cc",
        "native/search/code_search.cc",
        "native/search/file_search.cc",
        "native/search/legacy_text.cc",
        "native/search/line_blocks.cc",
        "native/search/needle.cc",
        "native/search/text_search.cc",
        "native/search/tree_cache.cc",
        "native/syntax/arena.cc",
        "native/syntax/conditionals.cc",
        "native/syntax/flatten.c",
        "native/syntax/parse.cc",
        "native/syntax/source_text.cc"
      ],
      "include_dirs": ["native", "<(staged)/tree-sitter/include", "<(staged)/re2/re2", "<(staged)/re2/abseil-cpp", "<(staged)"],
      "dependencies": ["<!(node -p \"require('node-addon-api').targets\"):node_addon_api_except"],
      "defines": ["NAPI_VERSION=8", "NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS", "NDEBUG", "NOMINMAX", "TREE_SITTER_HIDE_SYMBOLS"],
      "cflags": ["-Wall", "-Wextra", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"],
      "cflags_cc": ["-std=c++20"],
      "xcode_settings": { "CLANG_CXX_LANGUAGE_STANDARD": "c++20", "GCC_SYMBOLS_PRIVATE_EXTERN": "YES" },
      "msvs_settings": { "VCCLCompilerTool": { "AdditionalOptions": ["/std:c++20"] } },
      "conditions": [
        ["warnings_are_errors==1", { "cflags": ["-Werror"] }],
        [
          "OS=='win'",
          { "libraries": ["<(libraries_folder)/parsers.lib", "<(libraries_folder)/regex.lib"] },
          { "libraries": ["<(libraries_folder)/parsers.a", "<(libraries_folder)/regex.a"] }
        ],
        # The C++ runtime is linked in, so that the addon loads beside an older one.
        ["OS=='linux'", { "ldflags": ["-static-libstdc++", "-static-libgcc", "-Wl,--gc-sections", "-Wl,--version-script=../native/exports.map"] }],
        ["OS=='mac'", { "libraries": ["-framework CoreFoundation"] }]
      ]
    }
  ]
}
