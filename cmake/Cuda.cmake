# Compiles the device code if there is an nvcc that can. The result is embedded as data, so nothing of
# CUDA's is linked, and the program starts where there is no driver.
if(SANDTABLE_CUDA)
  find_program(SANDTABLE_NVCC nvcc HINTS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
endif()
if(SANDTABLE_CUDA AND SANDTABLE_NVCC)
  execute_process(COMMAND "${SANDTABLE_NVCC}" --version OUTPUT_VARIABLE about_nvcc)
  string(REGEX MATCH "release ([0-9]+)" release "${about_nvcc}")
  get_filename_component(toolkit "${SANDTABLE_NVCC}" REALPATH)
  find_path(SANDTABLE_CUDA_INCLUDE_DIR cuda.h HINTS "${toolkit}/../../include")
  if(CMAKE_MATCH_1 GREATER_EQUAL 12 AND SANDTABLE_CUDA_INCLUDE_DIR)
    set(sandtable_has_cuda ON)
  endif()
endif()
if(NOT sandtable_has_cuda)
  set(gpu_device no_device)
  message(STATUS "CUDA: skipped, as it is turned off or there is no nvcc 12 or later")
  return()
endif()

set(gpu_device cuda_device)
set(cuda_image "${PROJECT_BINARY_DIR}/duels.fatbin")
# Machine code for the H100, and PTX that the driver compiles for any other card from Turing on.
add_custom_command(OUTPUT "${cuda_image}" DEPFILE "${cuda_image}.d"
  COMMAND "${SANDTABLE_NVCC}" -fatbin -std=c++20 -O3 --expt-relaxed-constexpr
          "--Werror=$<IF:$<BOOL:${SANDTABLE_WERROR}>,all-warnings,cross-execution-space-call>"
          -gencode arch=compute_75,code=[compute_75,sm_90]
          "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_SOURCE_DIR}/src" -MD -MF "${cuda_image}.d"
          "${PROJECT_SOURCE_DIR}/src/engine/gpu/duels.cu" -o "${cuda_image}"
  COMMENT "Compiling the CUDA kernel" VERBATIM)
embed(duels.fatbin "${cuda_image}")
set(sandtable_has_cuda ON PARENT_SCOPE)
