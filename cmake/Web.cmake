# sandtable_bundle(KIND OUTPUT [ENGINE folder] [NPM flag...] [DEPENDS file...]): fetches web/'s libraries by the lock file,
# into the build folder, and makes one file of a page with web/tools/bundle.ts.
function(sandtable_bundle kind output)
  cmake_parse_arguments(PARSE_ARGV 2 given "" ENGINE "NPM;DEPENDS")
  find_program(NPM npm)
  find_program(NODE NAMES node nodejs)
  if(NOT NPM OR NOT NODE)
    message(FATAL_ERROR "The pages are built with Node.js and npm. Install them, or pass -DSANDTABLE_HTML=OFF.")
  endif()
  set(web "${PROJECT_SOURCE_DIR}/web")
  set(tools "${PROJECT_BINARY_DIR}/bundler")
  if(NOT TARGET sandtable_bundler)
    add_custom_command(OUTPUT "${tools}/bundle.mjs"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${tools}"
      COMMAND "${CMAKE_COMMAND}" -E copy "${web}/package.json" "${web}/package-lock.json" "${tools}"
      COMMAND "${NPM}" ci --prefix "${tools}" ${given_NPM} --ignore-scripts --no-audit --no-fund --loglevel=error
      COMMAND "${NODE}" "${tools}/node_modules/esbuild/bin/esbuild" "${web}/tools/bundle.ts" "--outfile=${tools}/bundle.mjs" --log-level=warning
      DEPENDS "${web}/package-lock.json" "${web}/tools/bundle.ts"
      COMMENT "Fetching the pages' libraries with npm" VERBATIM)
    add_custom_target(sandtable_bundler DEPENDS "${tools}/bundle.mjs")
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${web}/src/*")
  add_custom_command(OUTPUT "${output}" BYPRODUCTS "${tools}/${kind}-notices.txt"
    COMMAND "${NODE}" "${tools}/bundle.mjs" ${kind} "${web}" "${output}" ${given_ENGINE}
    DEPENDS sandtable_bundler "${tools}/bundle.mjs" ${sources} ${given_DEPENDS}
    COMMENT "Bundling the ${kind}" VERBATIM)
endfunction()
