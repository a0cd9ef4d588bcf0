# sandtable_built_in_files(TARGET [NAME=PATH...]): gives the target an embedded_file() that has the rules,
# the starter files, and these.
function(sandtable_built_in_files target)
  set(files ${ARGN} "headers_before_manifests.txt=${PROJECT_SOURCE_DIR}/src/report/writers/headers_before_manifests.txt")
  foreach(name rules/d20.toml rules/3d6.toml rules/personal.toml rules/ancestries.toml rules/sources.toml
      rules/terrain.toml rules/traits.toml starter/study.toml starter/roster.csv)
    list(APPEND files "${name}=${PROJECT_SOURCE_DIR}/configs/${name}")
  endforeach()
  list(TRANSFORM files REPLACE "^[^=]+=(.*)$" "\\1" OUTPUT_VARIABLE paths)
  set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
  add_custom_command(OUTPUT "${source}" COMMAND "${CMAKE_COMMAND}" "-DFILES=${files}" "-DOUTPUT=${source}" -P "${script}"
    DEPENDS ${paths} "${script}" COMMENT "Embedding the built-in files" VERBATIM)
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${source}")
endfunction()
