# find_package(Chicane) and Chicane::runtime, for a game.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Chicane")

install(TARGETS chicane_runtime EXPORT ChicaneTargets COMPONENT runtime)
install(DIRECTORY core/geometry core/level core/simulation DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/chicane/core"
    COMPONENT runtime FILES_MATCHING PATTERN "*.h" PATTERN file EXCLUDE)
install(EXPORT ChicaneTargets NAMESPACE Chicane:: DESTINATION "${package_folder}" COMPONENT runtime)

write_basic_package_version_file(ChicaneConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/ChicaneConfig.cmake "${PROJECT_BINARY_DIR}/ChicaneConfigVersion.cmake"
    DESTINATION "${package_folder}" COMPONENT runtime)
