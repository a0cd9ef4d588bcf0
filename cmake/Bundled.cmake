# The libraries of a program that needs none of the system's. Their headers are Debian's, and those that
# are more than headers are compiled from SANDTABLE_LIBRARY_SOURCES, which scripts/app and scripts/release fill.
enable_language(C)
set(SANDTABLE_HEADERS /usr/include CACHE PATH "Where the libraries' headers are")
# They come after a cross compiler's own.
add_compile_options("SHELL:-idirafter ${SANDTABLE_HEADERS}" "SHELL:-idirafter ${SANDTABLE_HEADERS}/eigen3")
foreach(library Boost::headers cereal::cereal Eigen3::Eigen nlohmann_json::nlohmann_json Threads::Threads)
  add_library(${library} INTERFACE IMPORTED)
endforeach()

function(sandtable_bundled name)
  file(GLOB sources ${ARGN})
  add_library(sandtable_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_compile_features(sandtable_${name} PRIVATE cxx_std_20)
  target_compile_options(sandtable_${name} PRIVATE -O2 -w)
endfunction()

set(from "${SANDTABLE_LIBRARY_SOURCES}")
file(CONFIGURE OUTPUT toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
sandtable_bundled(csv "${from}/libcsv/libcsv.c")
sandtable_bundled(fmt "${from}/fmtlib/src/format.cc")
sandtable_bundled(program_options "${from}/boost1.74/libs/program_options/src/*.cpp")
sandtable_bundled(toml "${PROJECT_BINARY_DIR}/toml.cpp")
sandtable_bundled(utf8proc "${from}/utf8proc/utf8proc.c")
set(CSV_LIBRARY sandtable_csv)
set(fmt_library sandtable_fmt)
set(options_library sandtable_program_options)
set(toml_library sandtable_toml)
set(UTF8PROC_LIBRARY sandtable_utf8proc)

# As Debian's packages define them, so that a compiler's cache serves the usual build and this one alike.
target_compile_definitions(sandtable_fmt PUBLIC FMT_SHARED)
target_compile_definitions(sandtable_toml PUBLIC TOML_HEADER_ONLY=0 TOML_SHARED_LIB=1)
target_compile_definitions(sandtable_program_options PRIVATE BOOST_NO_CXX98_FUNCTION_BASE= BOOST_BIND_GLOBAL_PLACEHOLDERS)
set_target_properties(sandtable_program_options PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# A libcsv that someone supplies may have older dates than the last one's object. A changed flag compiles it all the same.
file(GLOB csv_sources "${from}/libcsv/*.[ch]")
foreach(source IN LISTS csv_sources)
  file(MD5 "${source}" hash)
  target_compile_definitions(sandtable_csv PRIVATE "SOURCE_${hash}")
endforeach()
