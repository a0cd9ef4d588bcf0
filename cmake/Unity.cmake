# Compiles each folder of a target as one source. The standard headers are then parsed once a folder,
# which more than halves the time to build and to lint. Clang's analyzer looks into included sources
# only where the including file has "UnifiedSource" in its name.
function(sandtable_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SANDTABLE_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "UnifiedSource_${folder}")
  endforeach()
endfunction()
