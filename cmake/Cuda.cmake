# Compiles the device code if there is an nvcc that can. The result is embedded as data, so nothing of
# CUDA's is linked, and the program starts where there is no driver.

# Machine code for the H100, and PTX that the driver compiles for any other card from Turing on.
set(cuda_flags -fatbin -std=c++20 -O3 --expt-relaxed-constexpr -gencode arch=compute_75,code=[compute_75,sm_90])
if(SANDTABLE_CUDA)
  find_program(SANDTABLE_NVCC nvcc HINTS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
endif()
if(SANDTABLE_CUDA AND SANDTABLE_NVCC)
  execute_process(COMMAND "${SANDTABLE_NVCC}" --version OUTPUT_VARIABLE about_nvcc)
  string(REGEX MATCH "release ([0-9]+)" release "${about_nvcc}")
  get_filename_component(toolkit "${SANDTABLE_NVCC}" REALPATH)
  find_path(SANDTABLE_CUDA_INCLUDE_DIR cuda.h HINTS "${toolkit}/../../include")
  if(CMAKE_MATCH_1 GREATER_EQUAL 12 AND SANDTABLE_CUDA_INCLUDE_DIR)
    # Each nvcc takes only some versions of the host's compiler, and of its standard library.
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/nvcc_probe.cu")
    file(WRITE "${probe}" "#include <algorithm>\n#include <array>\n#include <string>\n__global__ void probe() {}\n")
    execute_process(COMMAND "${SANDTABLE_NVCC}" ${cuda_flags} "${probe}" -o "${probe}.fatbin"
      RESULT_VARIABLE refusal OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint)
    if(refusal EQUAL 0)
      set(sandtable_has_cuda ON)
    else()
      message(WARNING "Building without CUDA, as ${SANDTABLE_NVCC} cannot compile here. "
        "NVCC_PREPEND_FLAGS='-ccbin g++-13' or the like gives it another host compiler. It says:\n${complaint}")
    endif()
  endif()
endif()
if(NOT sandtable_has_cuda)
  set(gpu_device no_device)
  message(STATUS "CUDA: skipped, as it is turned off or there is no nvcc 12 or later that works")
  return()
endif()

set(gpu_device cuda_device)
set(cuda_image "${PROJECT_BINARY_DIR}/duels.fatbin")
add_custom_command(OUTPUT "${cuda_image}" DEPFILE "${cuda_image}.d"
  COMMAND "${SANDTABLE_NVCC}" ${cuda_flags}
          "--Werror=$<IF:$<BOOL:${SANDTABLE_WERROR}>,all-warnings,cross-execution-space-call>"
          "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_SOURCE_DIR}/src" -MD -MF "${cuda_image}.d"
          "${PROJECT_SOURCE_DIR}/src/engine/gpu/duels.cu" -o "${cuda_image}"
  COMMENT "Compiling the CUDA kernel" VERBATIM)
set(gpu_files "duels.fatbin=${cuda_image}")
set(sandtable_has_cuda ON PARENT_SCOPE)
