# What a game links: the Level, its binary form and the simulation.
file(GLOB runtime_sources CONFIGURE_DEPENDS geometry/*.cpp level/*.cpp level/file/*.cpp simulation/*.cpp
    simulation/physics/*.cpp simulation/vehicle/*.cpp capi/*.cpp)
add_library(chicane_runtime STATIC ${runtime_sources})
add_library(Chicane::runtime ALIAS chicane_runtime)
set_target_properties(chicane_runtime PROPERTIES EXPORT_NAME runtime)
target_include_directories(chicane_runtime PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/chicane>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(chicane_runtime INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
target_link_libraries(chicane_runtime PUBLIC glm::glm)
chicane_compile_by_folder(chicane_runtime)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # The undefined-behaviour sanitizer checks virtual calls by their RTTI.
    target_compile_options(chicane_runtime PRIVATE -fno-exceptions $<$<NOT:$<CONFIG:Sanitize>>:-fno-rtti> -fno-math-errno
        # These change no result. They let a choice between two numbers be a vector instruction, and calls be inlined.
        -fno-trapping-math -fno-semantic-interposition)
    # The linker may keep a game's copy of an inline function, so the game must round as the runtime does.
    target_compile_options(chicane_runtime INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
endif()

# The same code for C and other languages. It shows only the functions of chicane.h.
add_library(chicane_shared SHARED $<TARGET_OBJECTS:chicane_runtime>)
add_library(Chicane::shared ALIAS chicane_shared)
set_target_properties(chicane_shared PROPERTIES EXPORT_NAME shared OUTPUT_NAME chicane SOVERSION 1 LINKER_LANGUAGE CXX)
target_include_directories(chicane_shared INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/capi>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(chicane_shared PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/capi/exports.map")
endif()

if(CHICANE_RUNTIME_ONLY)
    return()
endif()

# What an editor adds: the Track, its edits, the bake and the checks.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS model/*.cpp edits/*.cpp baking/*.cpp analysis/*.cpp)
add_library(chicane_core STATIC ${core_sources})
target_link_libraries(chicane_core PUBLIC Chicane::runtime fmt::fmt tl::expected)
chicane_compile_by_folder(chicane_core)
