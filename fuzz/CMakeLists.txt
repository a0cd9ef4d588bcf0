# Every build compiles the targets, so that the linters see them. Only Clang with ASan links them.
add_library(sandtable_fuzz_targets OBJECT targets.cpp)
sandtable_options(sandtable_fuzz_targets)
sandtable_quick_to_build(sandtable_fuzz_targets)
target_link_libraries(sandtable_fuzz_targets PUBLIC sandtable ${fmt_library})
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT SANDTABLE_SANITIZE MATCHES address)
  return()
endif()

# Only the readers get the tracing of comparisons, which would slow the engine many times over.
target_compile_options(sandtable PRIVATE -fsanitize=fuzzer-no-link)
# The engine's threads would contend for these counters, so only the long run's build has them.
target_compile_options(sandtable_core PRIVATE $<$<CONFIG:Release>:-fsanitize-coverage=inline-8bit-counters,pc-table>)
add_executable(sandtable_fuzz)
target_link_options(sandtable_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(sandtable_fuzz PRIVATE sandtable_fuzz_targets)
set_target_properties(sandtable_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
