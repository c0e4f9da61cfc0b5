# Pictures of a track and its marks, painted with no display.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(chicane_drawing STATIC ${sources})
target_link_libraries(chicane_drawing PUBLIC chicane_core Qt6::Gui)
# Qt's `slots` and `signals` macros would rewrite names in the layers below.
target_compile_definitions(chicane_drawing PUBLIC QT_NO_KEYWORDS)
chicane_compile_by_folder(chicane_drawing)
