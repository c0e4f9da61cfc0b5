# What a game links: the Level, its binary form and the simulation.
file(GLOB runtime_sources CONFIGURE_DEPENDS geometry/*.cpp level/*.cpp simulation/*.cpp)
add_library(chicane_runtime STATIC ${runtime_sources})
add_library(Chicane::runtime ALIAS chicane_runtime)
target_include_directories(chicane_runtime PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(chicane_runtime PUBLIC glm::glm)
target_precompile_headers(chicane_runtime PRIVATE <glm/gtc/quaternion.hpp> <algorithm> <array> <memory> <span> <vector>)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(chicane_runtime PRIVATE -fno-exceptions -fno-rtti -fno-math-errno)
endif()

# What an editor adds: the Track, its edits, the bake and the checks.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS model/*.cpp edits/*.cpp baking/*.cpp analysis/*.cpp)
add_library(chicane_core STATIC ${core_sources})
target_link_libraries(chicane_core PUBLIC Chicane::runtime fmt::fmt tl::expected)
target_precompile_headers(chicane_core PRIVATE
    <glm/gtc/quaternion.hpp> <fmt/format.h> <tl/expected.hpp> <algorithm> <array> <map> <memory> <set> <span> <vector>)
