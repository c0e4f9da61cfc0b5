include(CMakeFindDependencyMacro)
# A project in C links only Chicane::shared, which needs nothing else.
if(CMAKE_CXX_COMPILER_LOADED)
    find_dependency(glm)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/ChicaneTargets.cmake")
