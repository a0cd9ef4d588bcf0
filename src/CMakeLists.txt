set(embedded_names "")
set(embedded_paths "")
macro(embed name path)
  list(APPEND embedded_names "${name}=${path}")
  list(APPEND embedded_paths "${path}")
endmacro()
foreach(name rules/d20.toml rules/3d6.toml rules/personal.toml rules/ancestries.toml rules/sources.toml
    rules/terrain.toml rules/traits.toml starter/study.toml starter/roster.csv)
  embed(${name} "${PROJECT_SOURCE_DIR}/configs/${name}")
endforeach()
embed(headers_before_manifests.txt "${CMAKE_CURRENT_SOURCE_DIR}/report/writers/headers_before_manifests.txt")
if(SANDTABLE_HTML)
  include("${PROJECT_SOURCE_DIR}/cmake/Web.cmake")
  sandtable_bundle(page "${CMAKE_CURRENT_BINARY_DIR}/page.html" NPM --omit=dev)
  embed(page.html "${CMAKE_CURRENT_BINARY_DIR}/page.html")
endif()
include("${PROJECT_SOURCE_DIR}/cmake/Cuda.cmake")
add_custom_command(OUTPUT embedded.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${embedded_names}" -DOUTPUT=embedded.cpp
          -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS ${embedded_paths} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  COMMENT "Embedding the built-in files" VERBATIM)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp" PROPERTIES
  COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS battle/*.cpp base/*.cpp campaign/*.cpp dice/*.cpp engine/*.cpp rules/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/(kernel|no_device|cuda_device)\\.cpp$")
list(APPEND core_sources "${CMAKE_CURRENT_SOURCE_DIR}/engine/gpu/${gpu_device}.cpp")
# A long report has millions of cells, and these handle each.
file(GLOB busy_sources analysis/losses.cpp analysis/measurement.cpp report/answers/run/matchup_tables.cpp
  report/model/cell_text.cpp report/model/table.cpp report/writers/csv.cpp)
add_library(sandtable_core OBJECT ${core_sources} ${busy_sources})
# A parent project often names no build type, and unoptimised battles take many times as long.
if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  target_compile_options(sandtable_core BEFORE PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:None>>:-O2>)
endif()

file(GLOB_RECURSE other_sources CONFIGURE_DEPENDS analysis/*.cpp commands/*.cpp experiments/*.cpp game/*.cpp platform/*.cpp report/*.cpp
  study/*.cpp)
list(FILTER other_sources EXCLUDE REGEX "/mpi/module\\.cpp$")
list(REMOVE_ITEM other_sources ${busy_sources})
if(EMSCRIPTEN)
  list(FILTER other_sources EXCLUDE REGEX "/platform/")
  list(APPEND other_sources "${CMAKE_CURRENT_SOURCE_DIR}/platform/threads.cpp")
endif()
add_library(sandtable STATIC ${other_sources} $<TARGET_OBJECTS:sandtable_core> "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
add_library(sandtable::sandtable ALIAS sandtable)
sandtable_quick_to_build(sandtable)
sandtable_unity(sandtable)
sandtable_unity(sandtable_core base,dice,rules analysis,campaign,report)
foreach(target sandtable sandtable_core)
  sandtable_options(${target})
  # Users of the installed library need none of the libraries that are only headers.
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:cereal::cereal>
    $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    ${fmt_library} Threads::Threads ${toml_library} "${CSV_LIBRARY}" "${UTF8PROC_LIBRARY}" ${CMAKE_DL_LIBS})
endforeach()
if(SANDTABLE_SANITIZE)
  # The linker keeps its first copy of an inline function, and the engine would run at a quarter of its speed with an unoptimised one.
  target_link_options(sandtable INTERFACE "$<BUILD_INTERFACE:$<TARGET_OBJECTS:sandtable_core>>")
endif()
if(sandtable_has_cuda)
  target_include_directories(sandtable_core SYSTEM PRIVATE "${SANDTABLE_CUDA_INCLUDE_DIR}")
endif()
target_include_directories(sandtable PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
# Eigen would otherwise size its blocks, and so order its sums, by the processor's caches.
target_compile_definitions(sandtable PRIVATE EIGEN_NO_CPUID SANDTABLE_HTML=$<BOOL:${SANDTABLE_HTML}>)
# Boost 1.74 would use std::unary_function, which libc++ has removed.
set_property(TARGET sandtable APPEND PROPERTY COMPILE_DEFINITIONS BOOST_NO_CXX98_FUNCTION_BASE=)
target_compile_definitions(sandtable_core PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
include("${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake")
if(EMSCRIPTEN)
  return()
endif()
target_include_directories(sandtable SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(sandtable_cli ${cli_sources})
sandtable_options(sandtable_cli)
sandtable_quick_to_build(sandtable_cli)
sandtable_unity(sandtable_cli)
set_property(TARGET sandtable_cli APPEND PROPERTY COMPILE_DEFINITIONS BOOST_NO_CXX98_FUNCTION_BASE=)
if(SANDTABLE_MPI AND MPI_CXX_FOUND)
  add_library(sandtable_mpi MODULE platform/mpi/module.cpp)
  sandtable_options(sandtable_mpi)
  target_link_libraries(sandtable_mpi PRIVATE MPI::MPI_CXX)
  set_target_properties(sandtable_mpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  set_target_properties(sandtable_cli PROPERTIES BUILD_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
  add_dependencies(sandtable_cli sandtable_mpi)
endif()
target_link_libraries(sandtable_cli PRIVATE sandtable Boost::program_options ${fmt_library} Threads::Threads)
set_target_properties(sandtable_cli PROPERTIES
  OUTPUT_NAME sandtable RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(sandtable_cli PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
