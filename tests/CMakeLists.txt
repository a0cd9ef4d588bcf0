find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(sandtable_tests ${sources} "${PROJECT_SOURCE_DIR}/bench/textbook.cpp")
sandtable_options(sandtable_tests)
# The tests' own code is not where their time goes, and optimising it doubles the build.
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O1)
target_include_directories(sandtable_tests PRIVATE . "${PROJECT_SOURCE_DIR}/bench")
target_compile_definitions(sandtable_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SANDTABLE_PROGRAM="$<TARGET_FILE:sandtable_cli>")
target_link_libraries(sandtable_tests PRIVATE sandtable doctest::doctest rapidcheck Boost::headers
  fmt::fmt nlohmann_json::nlohmann_json Threads::Threads "${CSV_LIBRARY}")
set_target_properties(sandtable_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(sandtable_tests sandtable_cli)

foreach(folder base dice rules engine study analysis experiments report cli docs)
  add_test(NAME ${folder} COMMAND sandtable_tests "--source-file=${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*")
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

if(TARGET sandtable_kernel_avx2 AND NOT SANDTABLE_SANITIZE)
  add_test(NAME older_processors COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/older_processors.sh"
    $<TARGET_FILE:sandtable_cli> $<TARGET_OBJECTS:sandtable_kernel_avx2> $<TARGET_OBJECTS:sandtable_kernel_avx512>)
endif()
