set(embedded_names "")
set(embedded_paths "")
macro(embed name path)
  list(APPEND embedded_names "${name}=${path}")
  list(APPEND embedded_paths "${path}")
endmacro()
foreach(name rules/d20.toml rules/3d6.toml rules/personal.toml rules/ancestries.toml rules/sources.toml
    starter/study.toml starter/roster.csv)
  embed(${name} "${PROJECT_SOURCE_DIR}/configs/${name}")
endforeach()
if(SANDTABLE_HTML)
  include("${PROJECT_SOURCE_DIR}/cmake/Page.cmake")
endif()
add_custom_command(OUTPUT embedded.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${embedded_names}" -DOUTPUT=embedded.cpp
          -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS ${embedded_paths} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  COMMENT "Embedding the built-in files" VERBATIM)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp" PROPERTIES
  COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|engine/kernel)/[^/]*$")
add_library(sandtable STATIC ${library_sources} "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
add_library(sandtable::sandtable ALIAS sandtable)
sandtable_options(sandtable)
sandtable_unity(sandtable)
target_include_directories(sandtable PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_include_directories(sandtable SYSTEM PRIVATE "${RANDOM123_INCLUDE_DIR}")
# Eigen would otherwise size its blocks, and so order its sums, by the processor's caches.
target_compile_definitions(sandtable PRIVATE EIGEN_NO_CPUID)
set_source_files_properties(base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS SANDTABLE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(report/page.cpp PROPERTIES
  COMPILE_DEFINITIONS SANDTABLE_HTML=$<BOOL:${SANDTABLE_HTML}>)
# Users of the installed library need none of the libraries that are only headers.
target_link_libraries(sandtable PRIVATE
  $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  fmt::fmt Threads::Threads tomlplusplus::tomlplusplus "${CSV_LIBRARY}" "${UTF8PROC_LIBRARY}")
include("${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(sandtable_cli ${cli_sources})
sandtable_options(sandtable_cli)
sandtable_unity(sandtable_cli)
target_link_libraries(sandtable_cli PRIVATE sandtable Boost::program_options fmt::fmt Threads::Threads)
set_target_properties(sandtable_cli PROPERTIES
  OUTPUT_NAME sandtable RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(sandtable_cli PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
