# The flags that every target of the project is compiled with.
function(sandtable_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
  # A fused multiply-add rounds differently, and results must not depend on the processor.
  # And position-independent code would otherwise keep GCC from inlining any function that is not static.
  target_compile_options(${target} PRIVATE -ffp-contract=off
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
    $<$<BOOL:${SANDTABLE_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees overlapping copies in "text" + std::string (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# For code that is not where the time goes. It compiles in far less time than at -O3.
function(sandtable_quick_to_build target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${EMSCRIPTEN}>,-O2,$<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O1>>>)
  if(SANDTABLE_SANITIZE)
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Release>>:-O0>)
  endif()
endfunction()

if(SANDTABLE_SANITIZE)
  add_compile_options(-fsanitize=${SANDTABLE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SANDTABLE_SANITIZE})
endif()
