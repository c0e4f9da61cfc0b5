# The editing session: the document, its history and selection, and the tools. It cannot include a widget.
file(GLOB session_sources CONFIGURE_DEPENDS document/* gestures/* tools/*)
add_library(chicane_session STATIC ${session_sources})
target_link_libraries(chicane_session PUBLIC chicane_resources PRIVATE Qt6::Concurrent)
target_precompile_headers(chicane_session PRIVATE
    <glm/gtc/quaternion.hpp> <fmt/format.h> <tl/expected.hpp> <QPainter> <QUndoStack>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(REMOVE_ITEM sources ${session_sources})
add_library(chicane_widgets STATIC ${sources})
target_link_libraries(chicane_widgets
    PUBLIC chicane_session Qt6::Widgets
    PRIVATE Qt6::Svg Qt6::Concurrent Qt6::OpenGLWidgets Qt6::3DCore Qt6::3DRender SDL2::SDL2)
target_precompile_headers(chicane_widgets PRIVATE
    <glm/gtc/quaternion.hpp> <fmt/format.h> <tl/expected.hpp> <QAction> <QKeyEvent> <QPainter> <QUndoStack> <QWidget>)

# The manual is inside the editor, so that Help works wherever that is run from.
set(docs "${PROJECT_SOURCE_DIR}/docs")
file(GLOB pages CONFIGURE_DEPENDS "${docs}/*.md")
file(GLOB pictures CONFIGURE_DEPENDS "${docs}/images/*")
qt_add_resources(chicane_widgets manual_pages PREFIX /manual BASE "${docs}" FILES ${pages})
qt_add_resources(chicane_widgets manual_pictures PREFIX /manual BASE "${docs}" FILES ${pictures})

foreach(target chicane_session chicane_widgets)
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    chicane_optimise_lightly(${target})
    chicane_compile_by_folder(${target})
endforeach()
