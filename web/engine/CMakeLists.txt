# The engine as the browser app calls it. A native build has it too, for the tests and the linters.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(sandtable_bridge OBJECT ${sources})
sandtable_options(sandtable_bridge)
sandtable_quick_to_build(sandtable_bridge)
sandtable_unity(sandtable_bridge)
target_include_directories(sandtable_bridge INTERFACE .)
target_link_libraries(sandtable_bridge PRIVATE sandtable ${fmt_library} nlohmann_json::nlohmann_json)
if(NOT EMSCRIPTEN)
  return()
endif()

add_executable(sandtable_engine)
target_link_libraries(sandtable_engine PRIVATE sandtable_bridge sandtable)
set_target_properties(sandtable_engine PROPERTIES OUTPUT_NAME engine RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# Linking at -O2 needs a newer wasm-opt than conda-forge's Emscripten has.
target_link_options(sandtable_engine PRIVATE -O1 --no-entry -Wl,--strip-all
  -sMODULARIZE -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sALLOW_TABLE_GROWTH
  -sEXPORTED_FUNCTIONS=_sandtable_serve,_malloc,_free -sEXPORTED_RUNTIME_METHODS=addFunction,HEAPU8,UTF8ToString)

# The app's notices begin with those of what the engine is compiled from.
set(runtimes LICENSE system/lib/libc/musl/COPYRIGHT system/lib/libcxx/LICENSE.TXT system/lib/libcxxabi/LICENSE.TXT
  system/lib/libunwind/LICENSE.TXT system/lib/compiler-rt/LICENSE.TXT)
list(TRANSFORM runtimes PREPEND "${EMSCRIPTEN_ROOT_PATH}/")
set(relinking "${PROJECT_SOURCE_DIR}/packaging/relinking.txt")
set(notices "${PROJECT_BINARY_DIR}/notices.txt")
add_custom_command(OUTPUT "${notices}"
  COMMAND "${CMAKE_COMMAND}" -E cat "${relinking}" > "${notices}"
  COMMAND "${PROJECT_SOURCE_DIR}/scripts/notices" "${PROJECT_SOURCE_DIR}/src" "${CMAKE_CURRENT_SOURCE_DIR}" >> "${notices}"
  COMMAND "${CMAKE_COMMAND}" -E echo "==== Emscripten ${EMSCRIPTEN_VERSION}, with musl and LLVM's runtimes ====" >> "${notices}"
  COMMAND "${CMAKE_COMMAND}" -E cat ${runtimes} >> "${notices}"
  DEPENDS sandtable_engine "${relinking}" "${PROJECT_SOURCE_DIR}/scripts/notices" VERBATIM)

include("${PROJECT_SOURCE_DIR}/cmake/Web.cmake")
file(GLOB examples "${PROJECT_SOURCE_DIR}/configs/*.toml")
sandtable_bundle(app "${PROJECT_BINARY_DIR}/sandtable.html" ENGINE "${PROJECT_BINARY_DIR}" DEPENDS sandtable_engine "${notices}" ${examples})
add_custom_target(sandtable_app DEPENDS "${PROJECT_BINARY_DIR}/sandtable.html")
