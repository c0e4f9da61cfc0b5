set(program layout hardware maths sound streaming racer road devices rivals race lines text view hud game)
list(TRANSFORM program REPLACE "(.+)" "${CMAKE_CURRENT_SOURCE_DIR}/program/\\1.s")
set(binary "${CMAKE_CURRENT_BINARY_DIR}/program.bin")
add_custom_command(OUTPUT "${binary}" program.symbols
    COMMAND chicane_assembler "${binary}" program.symbols ${program} DEPENDS chicane_assembler ${program}
    COMMENT "Assembling the Virtual Boy program")

# Packs get the runtime's source, and the editor's preview runs the same file.
add_library(chicane_virtualboy STATIC runtime/ChicaneRuntime.c)
target_link_libraries(chicane_virtualboy PRIVATE Qt6::Core)
qt_add_resources(chicane_virtualboy virtualboy_runtime PREFIX /virtualboy BASE runtime
    FILES runtime/ChicaneRuntime.c runtime/ChicaneRuntime.h runtime/ChicaneView.c runtime/ChicaneView.h)
qt_add_resources(chicane_virtualboy virtualboy_program PREFIX /virtualboy BASE "${CMAKE_CURRENT_BINARY_DIR}"
    FILES "${binary}")
