# Fetches the chart library by the lock file, and embeds it with the page's own sources.
find_program(NPM npm)
if(NOT NPM)
  message(FATAL_ERROR "report.html needs npm to fetch its chart library. Install it, or pass -DSANDTABLE_HTML=OFF.")
endif()

set(web "${PROJECT_SOURCE_DIR}/web")
set(fetched "${PROJECT_BINARY_DIR}/web")
set(modules "${fetched}/node_modules")
add_custom_command(OUTPUT "${fetched}/vega.js" "${fetched}/vega-lite.js" "${fetched}/licences.txt"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${fetched}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${web}/package.json" "${web}/package-lock.json" "${fetched}"
  COMMAND "${NPM}" ci --prefix "${fetched}" --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
  COMMAND "${CMAKE_COMMAND}" -E copy "${modules}/vega/build/vega.min.js" "${fetched}/vega.js"
  COMMAND "${CMAKE_COMMAND}" -E copy "${modules}/vega-lite/build/vega-lite.min.js" "${fetched}/vega-lite.js"
  COMMAND "${CMAKE_COMMAND}" -E cat "${modules}/vega/LICENSE" "${modules}/vega-lite/LICENSE"
          "${modules}/d3-array/LICENSE" "${modules}/topojson-client/LICENSE" > "${fetched}/licences.txt"
  DEPENDS "${web}/package-lock.json"
  COMMENT "Fetching the chart library with npm" VERBATIM)

foreach(name vega.js vega-lite.js licences.txt)
  embed(${name} "${fetched}/${name}")
endforeach()
file(GLOB page_sources CONFIGURE_DEPENDS RELATIVE "${web}" "${web}/*.js" "${web}/page.*")
foreach(name IN LISTS page_sources)
  embed(${name} "${web}/${name}")
endforeach()
