file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(chicane_widgets STATIC ${sources})
set_target_properties(chicane_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(chicane_widgets
    PUBLIC chicane_resources Qt6::Widgets
    PRIVATE Qt6::Svg Qt6::Concurrent Qt6::3DCore Qt6::3DRender SDL2::SDL2)
target_precompile_headers(chicane_widgets PRIVATE
    <glm/gtc/quaternion.hpp> <fmt/format.h> <tl/expected.hpp> <QAction> <QKeyEvent> <QPainter> <QUndoStack> <QWidget>)
chicane_optimise_lightly(chicane_widgets)
chicane_compile_by_folder(chicane_widgets)
