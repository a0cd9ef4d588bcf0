find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
set(folders base dice rules battle campaign engine study analysis game experiments report commands platform cli docs)
if(SANDTABLE_MPI AND MPI_CXX_FOUND)
  list(APPEND folders mpi)
endif()
if(sandtable_has_cuda)
  list(APPEND folders gpu)
  add_library(sandtable_fake_driver SHARED gpu/fake_driver.cpp)
  sandtable_options(sandtable_fake_driver)
  target_include_directories(sandtable_fake_driver SYSTEM PRIVATE "${SANDTABLE_CUDA_INCLUDE_DIR}")
  set_target_properties(sandtable_fake_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY fake_driver)
else()
  add_test(NAME gpu_skipped_as_there_is_no_nvcc COMMAND false)
  set_tests_properties(gpu_skipped_as_there_is_no_nvcc PROPERTIES DISABLED ON)
endif()

add_executable(sandtable_tests ${sources} "${PROJECT_SOURCE_DIR}/bench/textbook.cpp")
sandtable_options(sandtable_tests)
# The tests' own code is not where their time goes, and optimising it doubles the build.
target_compile_options(sandtable_tests PRIVATE -O0)
set_source_files_properties("${PROJECT_SOURCE_DIR}/bench/textbook.cpp" PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
sandtable_unity(sandtable_tests base,dice,rules,support battle,campaign,engine study,analysis,game,experiments report,commands,platform,cli,docs,gpu,mpi)
target_include_directories(sandtable_tests PRIVATE . "${PROJECT_SOURCE_DIR}/bench")
target_compile_definitions(sandtable_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SANDTABLE_PROGRAM="$<TARGET_FILE:sandtable_cli>")
if(SANDTABLE_SANITIZE)
  target_compile_definitions(sandtable_tests PRIVATE SANDTABLE_SANITIZED)
endif()
target_link_libraries(sandtable_tests PRIVATE sandtable doctest::doctest rapidcheck Boost::headers cereal::cereal
  ${fmt_library} nlohmann_json::nlohmann_json Threads::Threads "${CSV_LIBRARY}")
set_target_properties(sandtable_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(sandtable_tests sandtable_cli)

function(add_doctests name folder suites)
  add_test(NAME ${name} COMMAND sandtable_tests "--source-file=${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*" ${suites})
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT 600 ${ARGN})
endfunction()
foreach(folder IN LISTS folders)
  add_doctests(${folder} ${folder} --test-suite-exclude=long)
  file(GLOB_RECURSE files ${folder}/*_test.cpp)
  foreach(file IN LISTS files)
    file(STRINGS "${file}" is_long REGEX "test_suite\\(\"long\"\\)")
    if(is_long)
      add_doctests(${folder}_long ${folder} --test-suite=long LABELS long)
      break()
    endif()
  endforeach()
endforeach()

# QEMU runs single programs only on Linux.
if(TARGET sandtable_kernel_avx2 AND NOT SANDTABLE_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME older_processors COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/older_processors.sh"
    $<TARGET_FILE:sandtable_cli> $<TARGET_OBJECTS:sandtable_kernel_avx2> $<TARGET_OBJECTS:sandtable_kernel_avx512>)
endif()

if(NOT SANDTABLE_SANITIZE)
  add_executable(sandtable_allocation battle/allocation/main.cpp)
  sandtable_options(sandtable_allocation)
  target_link_libraries(sandtable_allocation PRIVATE sandtable)
  add_test(NAME allocation COMMAND sandtable_allocation configs/battle.toml configs/siege.toml
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endif()

if(SANDTABLE_PYTHON_PACKAGE AND SANDTABLE_HTML)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  foreach(name package pages notebooks)
    add_test(NAME python_${name} COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider
      "${CMAKE_CURRENT_SOURCE_DIR}/python/test_${name}.py")
    set_tests_properties(python_${name} PROPERTIES ENVIRONMENT_MODIFICATION
      "PATH=path_list_prepend:${PROJECT_BINARY_DIR};PYTHONPATH=set:${PROJECT_BINARY_DIR}/python")
  endforeach()
  set_tests_properties(python_notebooks PROPERTIES LABELS long)
  # Started last, it would leave the other cores idle.
  set_tests_properties(python_pages python_notebooks PROPERTIES COST 1)
endif()

# scripts/test-package builds this as an outside project. Here it is built for the linters to see.
add_executable(sandtable_consumer consumer/main.cpp)
sandtable_options(sandtable_consumer)
target_link_libraries(sandtable_consumer PRIVATE sandtable)

add_executable(sandtable_tables portability/main.cpp)
sandtable_options(sandtable_tables)
target_link_libraries(sandtable_tables PRIVATE sandtable)
