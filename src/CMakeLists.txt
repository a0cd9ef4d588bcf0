set(page "${CMAKE_CURRENT_BINARY_DIR}/page.html")
if(SANDTABLE_HTML)
  include("${PROJECT_SOURCE_DIR}/cmake/Web.cmake")
  sandtable_bundle(page "${page}" NPM --omit=dev)
else()
  set(page "${CMAKE_CURRENT_BINARY_DIR}/no_page.html")
  file(CONFIGURE OUTPUT "${page}" CONTENT "")
endif()
include("${PROJECT_SOURCE_DIR}/cmake/Cuda.cmake")

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS battle/*.cpp base/*.cpp campaign/*.cpp dice/*.cpp engine/*.cpp rules/*.cpp)
# The dialect's regex would take seconds to optimise.
list(FILTER core_sources EXCLUDE REGEX "/(dialect|kernel|no_device|cuda_device)\\.cpp$")
list(APPEND core_sources "${CMAKE_CURRENT_SOURCE_DIR}/engine/gpu/${gpu_device}.cpp")
# A long report has millions of cells, and these handle each.
file(GLOB busy_sources analysis/losses.cpp analysis/measurement.cpp platform/manifest.cpp
  report/answers/run/matchup_tables.cpp report/model/cell_text.cpp report/model/table.cpp report/writers/csv.cpp)
add_library(sandtable_core OBJECT ${core_sources} ${busy_sources})
# A parent project often names no build type, and unoptimised battles take many times as long.
if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  target_compile_options(sandtable_core BEFORE PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:None>>:-O2>)
endif()

file(GLOB_RECURSE other_sources CONFIGURE_DEPENDS analysis/*.cpp base/dialect.cpp commands/*.cpp experiments/*.cpp game/*.cpp platform/*.cpp report/*.cpp
  study/*.cpp)
list(FILTER other_sources EXCLUDE REGEX "/mpi/module\\.cpp$")
list(REMOVE_ITEM other_sources ${busy_sources})
add_library(sandtable STATIC ${other_sources} $<TARGET_OBJECTS:sandtable_core>)
add_library(sandtable::sandtable ALIAS sandtable)
sandtable_quick_to_build(sandtable)
# Two sources of about one size, for two cores.
sandtable_unity(sandtable analysis,experiments,game base,commands,platform,report,study)
sandtable_unity(sandtable_core base,dice,rules,engine,analysis,campaign,platform,report)
# A target waits for its generated files. Here they are made at the start, while two kernels compile.
sandtable_built_in_files(sandtable_core "page.html=${page}" ${gpu_files})
foreach(target sandtable sandtable_core)
  sandtable_options(${target})
  # Users of the installed library need none of the libraries that are only headers.
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:cereal::cereal>
    $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    ${fmt_library} Threads::Threads ${toml_library} "${CSV_LIBRARY}" "${UTF8PROC_LIBRARY}" ${CMAKE_DL_LIBS})
endforeach()
if(SANDTABLE_MPI AND MPI_CXX_FOUND)
  set_property(SOURCE platform/mpi/ranks.cpp PROPERTY COMPILE_DEFINITIONS SANDTABLE_HAS_MPI)
endif()
# Alone, so that a build without MPI shares all else with one that has it.
set_property(SOURCE platform/mpi/ranks.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
if(SANDTABLE_SANITIZE)
  # The linker keeps its first copy of an inline function, and the engine would run at a quarter of its speed with an unoptimised one.
  target_link_options(sandtable INTERFACE "$<BUILD_INTERFACE:$<TARGET_OBJECTS:sandtable_core>>")
endif()
if(sandtable_has_cuda)
  target_include_directories(sandtable_core SYSTEM PRIVATE "${SANDTABLE_CUDA_INCLUDE_DIR}")
endif()
target_include_directories(sandtable PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
# Eigen would otherwise size its blocks, and so order its sums, by the processor's caches.
target_compile_definitions(sandtable PRIVATE EIGEN_NO_CPUID)
# Boost 1.74 would use std::unary_function, which libc++ has removed.
set_property(TARGET sandtable APPEND PROPERTY COMPILE_DEFINITIONS BOOST_NO_CXX98_FUNCTION_BASE=)
target_compile_definitions(sandtable_core PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
include("${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake")
target_include_directories(sandtable_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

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
target_link_libraries(sandtable_cli PRIVATE sandtable ${options_library} ${fmt_library} Threads::Threads)
set_target_properties(sandtable_cli PROPERTIES
  OUTPUT_NAME sandtable RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(SANDTABLE_LIBRARY_SOURCES AND NOT EMSCRIPTEN)
  target_link_options(sandtable_cli PRIVATE -static -s)
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(sandtable_cli PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
