find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sandtable_bench ${sources})
sandtable_options(sandtable_bench)
sandtable_unity(sandtable_bench)
target_link_libraries(sandtable_bench PRIVATE sandtable benchmark::benchmark Boost::headers fmt::fmt)
set_target_properties(sandtable_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(sandtable_bench PRIVATE SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
