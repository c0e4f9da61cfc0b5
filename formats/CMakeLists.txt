add_subdirectory(packs/virtualboy)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(chicane_formats STATIC ${sources})
target_link_libraries(chicane_formats
    PUBLIC chicane_drawing chicane_virtualboy nlohmann_json::nlohmann_json
    PRIVATE PkgConfig::glu PkgConfig::libzip PkgConfig::tinygltf PkgConfig::zstd tinyobjloader::tinyobjloader Qt6::Svg
        ZLIB::ZLIB)
if(CHICANE_WEB)
    add_subdirectory(packs/web)
endif()
target_include_directories(chicane_formats SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
chicane_compile_by_folder(chicane_formats)
target_precompile_headers(chicane_formats PRIVATE
    <glm/gtc/quaternion.hpp> <fmt/format.h> <tl/expected.hpp> <nlohmann/json.hpp> <QDir> <QImage> <QPainter>)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(chicane_formats PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
