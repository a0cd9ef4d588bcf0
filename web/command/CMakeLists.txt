# Makes the program a command for Node. A native build compiles the system calls too, for the linters.
add_library(sandtable_system_calls OBJECT system_calls.cpp)
sandtable_options(sandtable_system_calls)
if(NOT EMSCRIPTEN)
  return()
endif()

# The library has no page, since the app draws its own. A linker takes these files before the library's.
include("${PROJECT_SOURCE_DIR}/cmake/Web.cmake")
sandtable_bundle(page "${CMAKE_CURRENT_BINARY_DIR}/page.html")
add_library(sandtable_command_files OBJECT)
sandtable_options(sandtable_command_files)
sandtable_built_in_files(sandtable_command_files "page.html=${CMAKE_CURRENT_BINARY_DIR}/page.html")

set(imports "${CMAKE_CURRENT_SOURCE_DIR}/imports.js")
target_link_libraries(sandtable_cli PRIVATE sandtable_system_calls sandtable_command_files)
set_target_properties(sandtable_cli PROPERTIES OUTPUT_NAME program LINK_DEPENDS "${imports}")
# The program runs in a thread, which leaves Node's own free to start more and to hear Ctrl-C.
target_link_options(sandtable_cli PRIVATE -O1 -Wl,--strip-all -pthread -sPROXY_TO_PTHREAD -Wno-pthreads-mem-growth
  -sMODULARIZE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME "--js-library=${imports}"
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sDEFAULT_PTHREAD_STACK_SIZE=4MB
  -sEXPORTED_FUNCTIONS=_main,_sandtable_signal -sEXPORTED_RUNTIME_METHODS=ENV,ERRNO_CODES,FS)
