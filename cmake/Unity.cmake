# Compiles each top folder of a target as one source. The standard headers are then parsed once a folder,
# which more than halves the time to build and to lint. Each further argument, such as "base,dice", joins folders.
# Clang's analyzer looks into included sources only where the including file has "UnifiedSource" in its name.
function(sandtable_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SANDTABLE_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH path "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
    set(group all)
    if(path MATCHES "^([a-z]+)/")
      set(group ${CMAKE_MATCH_1})
    endif()
    foreach(joined IN LISTS ARGN)
      if(",${joined}," MATCHES ",${group},")
        string(REPLACE "," "_" group "${joined}")
      endif()
    endforeach()
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "UnifiedSource_${group}")
  endforeach()
endfunction()
