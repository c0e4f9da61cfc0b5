# The three programs with what a desktop needs, and the Debian package of them. The art and samples are inside them.
install(TARGETS chicane chicane-editor chicane-player COMPONENT programs)
install(FILES resources/desktop/chicane.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT programs)
install(FILES resources/desktop/chicane.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages" COMPONENT programs)
install(FILES resources/icons/chicane.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps"
    COMPONENT programs)

set(manual "${CMAKE_INSTALL_DATADIR}/doc/chicane")
install(FILES README.md CHANGELOG.md LICENSE DESTINATION "${manual}" COMPONENT programs)
install(DIRECTORY docs DESTINATION "${manual}" COMPONENT programs)
install(DIRECTORY resources/samples DESTINATION "${CMAKE_INSTALL_DATADIR}/chicane" COMPONENT programs)

# These libraries are compiled in, and their licences ask that their notices go with the programs.
foreach(package libglm-dev nlohmann-json3-dev rapidjson-dev libcli11-dev libexpected-dev wasi-libc
    libc++-19-dev-wasm32)
    install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "${manual}/licences" RENAME "${package}"
        COMPONENT programs OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME chicane)
set(CPACK_PACKAGE_CONTACT "The Chicane contributors" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor for race tracks")
set(CPACK_PACKAGE_DESCRIPTION "Paint a road, add ramps and conveyor beams, drive it, and export it for
desktop, the web, SuperTuxKart, Switch and Virtual Boy. It has an editor,
a player and a command line.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};programs;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# A plugin, so nothing links to it. Without it Qt aborts on a desktop that has no XWayland.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, shared-mime-info, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "mednafen, supertuxkart, tiled")
include(CPack)
