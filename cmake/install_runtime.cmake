# find_package(Chicane) with Chicane::runtime and Chicane::shared, for a game.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Chicane")

install(TARGETS chicane_runtime chicane_shared EXPORT ChicaneTargets COMPONENT runtime)
install(FILES core/capi/chicane.h TYPE INCLUDE COMPONENT runtime)

# The C++ headers that the docs and the example name, and those that they include.
set(pending core/level/level_file.h core/level/romfs_reader.h core/simulation/race.h core/simulation/recording.h
    core/simulation/fetch.h)
set(installed)
while(pending)
    list(POP_FRONT pending header)
    if(NOT header IN_LIST installed)
        list(APPEND installed "${header}")
        cmake_path(GET header PARENT_PATH folder)
        install(FILES "${header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/chicane/${folder}" COMPONENT runtime)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
        file(STRINGS "${header}" includes REGEX "^#include \"")
        list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
        list(APPEND pending ${includes})
    endif()
endwhile()
install(EXPORT ChicaneTargets NAMESPACE Chicane:: DESTINATION "${package_folder}" COMPONENT runtime)

write_basic_package_version_file(ChicaneConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/ChicaneConfig.cmake "${PROJECT_BINARY_DIR}/ChicaneConfigVersion.cmake"
    DESTINATION "${package_folder}" COMPONENT runtime)
