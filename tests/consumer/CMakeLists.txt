cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(SANDTABLE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(sandtable GIT_REPOSITORY "${SANDTABLE_GIT_URL}" GIT_TAG "${SANDTABLE_GIT_TAG}")
  FetchContent_MakeAvailable(sandtable)
else()
  find_package(sandtable 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE sandtable::sandtable)
