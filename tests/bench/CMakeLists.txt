find_package(Bullet REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(chicane-bench ${sources})
target_include_directories(chicane-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(chicane-bench PRIVATE chicane_editor_driver ${BULLET_LIBRARIES})
chicane_compile_by_folder(chicane-bench)
add_dependencies(chicane-bench chicane)
set_target_properties(chicane-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
