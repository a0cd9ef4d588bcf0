# Compiles the one kernel source for an instruction set, and adds it to the library.
function(sandtable_kernel name lanes)
  set(target sandtable_kernel_${name})
  add_library(${target} OBJECT "${PROJECT_SOURCE_DIR}/src/engine/kernel/kernel.cpp")
  sandtable_options(${target})
  target_compile_definitions(${target} PRIVATE SANDTABLE_KERNEL=${name}_kernel SANDTABLE_LANES=${lanes})
  # Optimised in every build type: only then is everything inlined, as kernel.cpp needs.
  target_compile_options(${target} PRIVATE -O3 ${ARGN})
  target_sources(sandtable PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

sandtable_kernel(scalar ScalarLanes)
sandtable_kernel(portable VectorLanes)
set(sandtable_vector_kernels portable PARENT_SCOPE)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  sandtable_kernel(avx2 VectorLanes -mavx2
    # With only 16 registers, this spills fewer of a looked-up step's fields.
    "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
  sandtable_kernel(avx512 VectorLanes -mavx512bw)
  # Ninja then leaves these two for last, where they fill the time that one core would be idle.
  add_dependencies(sandtable_kernel_avx2 sandtable_core)
  add_dependencies(sandtable_kernel_avx512 sandtable_core)
  set(sandtable_vector_kernels portable avx2 avx512 PARENT_SCOPE)
  target_compile_definitions(sandtable_core PRIVATE SANDTABLE_X86_KERNELS)
endif()
