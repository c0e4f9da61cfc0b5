# No compiler for the Virtual Boy's processor is packaged, so its program is assembled by one of our own.
add_library(chicane_v810 STATIC assembler/assembler.cpp)
target_include_directories(chicane_v810 PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(chicane_v810 PUBLIC fmt::fmt tl::expected)
chicane_optimise_lightly(chicane_v810)

add_executable(chicane_assembler assembler/main.cpp)
target_link_libraries(chicane_assembler PRIVATE chicane_v810)
set_target_properties(chicane_assembler PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
chicane_optimise_lightly(chicane_assembler)

# The built-in voxel art is drawn by a small program, and saved as the same .vox files that a designer's would be.
file(GLOB art_sources CONFIGURE_DEPENDS art/*.cpp)
add_executable(chicane_art ${art_sources})
target_link_libraries(chicane_art PRIVATE chicane_formats)
set_target_properties(chicane_art PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
chicane_optimise_lightly(chicane_art)
chicane_compile_by_folder(chicane_art)

set(city straight curve junction crossing dead-end start finish market river-jump canal water
    park fountain townhouses office diner slope-foot slope-crest
    ball boulder cone barrel crate tyres tree fir arrow-sign
    oak birch cherry pine snowy-pine cactus palm blue-crystal pink-crystal rock snowy-rock red-rock crowd fans
    fence wooden-fence light-fence floodlight red-hoarding yellow-hoarding blue-hoarding tyre-wall
    marshals-post grandstand pit-building)
set(models red blue yellow green wheel)
list(TRANSFORM city PREPEND tilesets/city/)
list(TRANSFORM models PREPEND cars/)
list(APPEND models ${city})
list(TRANSFORM models REPLACE "(.+)" "${CMAKE_CURRENT_BINARY_DIR}/\\1.vox")
add_custom_command(OUTPUT ${models} COMMAND chicane_art "${CMAKE_CURRENT_BINARY_DIR}" DEPENDS chicane_art
    COMMENT "Drawing the built-in voxel art")

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" tilesets/* samples/* icons/* shaders/*)
add_library(chicane_resources STATIC samples.cpp)
target_link_libraries(chicane_resources PUBLIC chicane_formats)
qt_add_resources(chicane_resources files PREFIX / FILES ${files})
qt_add_resources(chicane_resources models PREFIX / BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES ${models}
    OPTIONS --no-zstd --threshold 0)
