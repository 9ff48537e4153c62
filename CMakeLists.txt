# Builds the same addons as binding.gyp, through cmake-js. It also gives the sanitizer builds
# (--CDVOXPROOF_SANITIZE=address,undefined or =thread) and clang-tidy's compilation database.
# Those two set CMAKE_UNITY_BUILD, which reads the headers once a folder instead of once a file.
cmake_minimum_required(VERSION 3.18)
project(voxproof LANGUAGES CXX)

set(VOXPROOF_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize")
set(VOXPROOF_INSTRUCTION_SETS "baseline;avx2;avx512" CACHE STRING "The addons to build on x86-64")
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(VOXPROOF_INSTRUCTION_SETS baseline)
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

function(list_sources variable)
  foreach(folder IN LISTS ARGN)
    execute_process(COMMAND node scripts/native-sources.js ${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                    OUTPUT_VARIABLE lines OUTPUT_STRIP_TRAILING_WHITESPACE)
    string(REPLACE "\n" ";" sources "${lines}")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
    list(APPEND all_sources ${sources})
  endforeach()
  set(${variable} ${all_sources} PARENT_SCOPE)
endfunction()
list_sources(binding_sources binding)
list_sources(kernel_sources simd dsp model vocoder)

include_directories(native)
include_directories(SYSTEM ${CMAKE_JS_INC})
add_compile_definitions(NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
add_compile_options(-Wall -Wextra -fno-math-errno -fno-trapping-math -ffp-contract=fast)
if(VOXPROOF_SANITIZE)
  add_compile_options(-fsanitize=${VOXPROOF_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1)
  add_link_options(-fsanitize=${VOXPROOF_SANITIZE})
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_link_options(LINKER:--version-script=${PROJECT_SOURCE_DIR}/native/exports.map)
endif()

set(baseline_flags "")
set(avx2_flags -mavx2 -mfma)
set(avx512_flags ${avx2_flags} -mavx512f -mavx512dq -mavx512bw -mavx512vl)

add_library(voxproof_binding OBJECT ${binding_sources})
set_target_properties(voxproof_binding PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(name IN LISTS VOXPROOF_INSTRUCTION_SETS)
  add_library(voxproof_${name} SHARED native/module.cc native/old_linux.cc ${kernel_sources} ${CMAKE_JS_SRC})
  set_target_properties(voxproof_${name} PROPERTIES PREFIX "" SUFFIX ".node" UNITY_BUILD_MODE GROUP)
  target_compile_definitions(voxproof_${name} PRIVATE VOXPROOF_KERNEL)
  target_compile_options(voxproof_${name} PRIVATE ${${name}_flags})
  target_link_libraries(voxproof_${name} PRIVATE voxproof_binding ${CMAKE_JS_LIB})
endforeach()
