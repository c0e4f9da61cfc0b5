cmake_minimum_required(VERSION 3.22)
project(Chicane VERSION 0.1.0 LANGUAGES C CXX)

option(CHICANE_TESTS "Build the tests" OFF)
option(CHICANE_RUNTIME_ONLY "Build only Chicane::runtime, which needs only glm" OFF)
option(CHICANE_WARNINGS_AS_ERRORS "Stop at compiler warnings" OFF)
option(CHICANE_UNITY "Compile each folder as one unit" ON)
set(CHICANE_TEST_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
    "Other projects' files for the tests; tests that need one are skipped where it is absent")

include(cmake/compiler.cmake)

include(GNUInstallDirs)

find_package(glm REQUIRED)
if(CHICANE_RUNTIME_ONLY)
    add_subdirectory(core)
    include(cmake/install_runtime.cmake)
    return()
endif()
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(RapidJSON REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
find_package(SDL2 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Widgets Svg Concurrent 3DCore 3DRender)
# Debian's CMake config for libzip fails unless its tools are installed too.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(glu REQUIRED IMPORTED_TARGET glu)

# Each layer links only to those before it.
add_subdirectory(core)
add_subdirectory(drawing)
add_subdirectory(formats)
add_subdirectory(resources)
add_subdirectory(widgets)
add_subdirectory(app)
include(cmake/install_runtime.cmake)
include(cmake/install_programs.cmake)

if(CHICANE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
