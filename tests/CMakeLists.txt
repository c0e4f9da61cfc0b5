find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_program(XVFB_RUN xvfb-run)
find_library(BEETLE_VB mednafen_vb_libretro.so PATH_SUFFIXES libretro)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(chicane_test_support STATIC ${support_sources})
target_link_libraries(chicane_test_support PUBLIC chicane_resources Qt6::Test rapidcheck)
target_compile_definitions(chicane_test_support PUBLIC
    CHICANE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    CHICANE_TEST_DATA="${CHICANE_TEST_DATA}"
    CHICANE_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    CHICANE_C_COMPILER="${CMAKE_C_COMPILER}"
    CHICANE_BEETLE_VB="${BEETLE_VB}"
    CHICANE_ROM_SYMBOLS="${PROJECT_BINARY_DIR}/formats/packs/virtualboy/program.symbols")
chicane_optimise_lightly(chicane_test_support)
chicane_compile_by_folder(chicane_test_support)

set(test_seconds 600)
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
    set(test_seconds 3600)
endif()

# One program for many test files keeps the build short. Each file is still a CTest test of its own.
function(chicane_add_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "FILES;LAUNCHER")
    file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARG_FILES})
    create_test_sourcelist(sources ${program}.cpp ${files})
    add_executable(${program} ${sources})
    set_target_properties(${program} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(${program} PRIVATE chicane_test_support)
    chicane_compile_by_folder(${program})
    chicane_optimise_lightly(${program})
    # In a folder's unit, GCC takes each test file for a header that may be included twice.
    target_compile_options(${program} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    foreach(file IN LISTS files)
        string(REGEX REPLACE "\\.cpp$" "" name "${file}")
        add_test(NAME ${name} COMMAND ${ARG_LAUNCHER} $<TARGET_FILE:${program}> ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT ${test_seconds} ENVIRONMENT "RC_PARAMS=seed=68;QTEST_FUNCTION_TIMEOUT=${test_seconds}000")
    endforeach()
endfunction()

chicane_add_tests(chicane_tests FILES core/*_test.cpp formats/*_test.cpp session/*_test.cpp terrain/*_test.cpp
    stunts/*_test.cpp kits/*_test.cpp app/*_test.cpp)
target_link_libraries(chicane_tests PRIVATE chicane_session chicane_v810)
add_dependencies(chicane_tests chicane chicane-editor)

add_library(failing_io MODULE faults/failing_io.cpp)
target_link_libraries(failing_io PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(chicane_tests failing_io)
target_compile_definitions(chicane_tests PRIVATE CHICANE_FAILING_IO="$<TARGET_FILE:failing_io>")

# The runtime again as Debug and Release build it, whichever this build is, to show that both race alike.
get_target_property(runtime_sources chicane_runtime SOURCES)
list(FILTER runtime_sources EXCLUDE REGEX /capi/)
foreach(configuration Debug Release)
    string(TOUPPER ${configuration} upper)
    separate_arguments(flags NATIVE_COMMAND "-O0 -UNDEBUG ${CMAKE_CXX_FLAGS_${upper}}")
    add_executable(print_hashes_${configuration} replay/print_hashes.cpp ${runtime_sources})
    target_include_directories(print_hashes_${configuration} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_link_libraries(print_hashes_${configuration} PRIVATE glm::glm)
    target_compile_options(print_hashes_${configuration} PRIVATE ${flags})
    set_target_properties(print_hashes_${configuration} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    chicane_compile_by_folder(print_hashes_${configuration})
    add_dependencies(chicane_tests print_hashes_${configuration})
endforeach()

# The readers of binary models again, under the address and undefined-behaviour sanitizers.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
set(readers vox_chunks.cpp vox_file.cpp grd_file.cpp)
list(TRANSFORM readers PREPEND "${PROJECT_SOURCE_DIR}/formats/models/")
add_executable(mutate_models faults/mutate_models.cpp ${readers})
target_include_directories(mutate_models PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(mutate_models PRIVATE Qt6::Core glm::glm fmt::fmt tl::expected)
target_compile_definitions(mutate_models PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(mutate_models PRIVATE ${sanitizers} -O1 -UNDEBUG)
target_link_options(mutate_models PRIVATE ${sanitizers})
set_target_properties(mutate_models PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
chicane_compile_by_folder(mutate_models)
add_test(NAME faults/mutate_models COMMAND mutate_models "${CHICANE_TEST_DATA}")

if(XVFB_RUN)
    # A display of their own keeps the tests off the desktop, and its keyboard and mouse out of the tests.
    set(launcher "${XVFB_RUN}" --auto-servernum "--server-args=-screen 0 2560x1440x24 -noreset" env QT_QPA_PLATFORM=xcb)
endif()
chicane_add_tests(chicane_window_tests FILES widgets/*_test.cpp LAUNCHER ${launcher})
add_library(chicane_editor_driver STATIC widgets/editor_driver.cpp)
target_link_libraries(chicane_editor_driver PUBLIC chicane_test_support chicane_widgets SDL2::SDL2)
chicane_optimise_lightly(chicane_editor_driver)
target_link_libraries(chicane_window_tests PRIVATE chicane_editor_driver)
add_dependencies(chicane_window_tests chicane chicane-editor chicane-player)
# Only the thread sanitizer needs it, but every build compiles it, so that it is linted.
add_library(pool_handoff OBJECT sanitizers/pool_handoff.cpp)
target_link_libraries(pool_handoff PRIVATE Qt6::Core)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    target_link_libraries(chicane_window_tests PRIVATE pool_handoff)
    target_link_options(chicane_window_tests PRIVATE
        LINKER:--wrap=_ZN11QThreadPool5startEP9QRunnablei LINKER:--wrap=_ZN11QThreadPool5startESt8functionIFvvEEi)
endif()
foreach(scale 1.25 1.5 2)
    add_test(NAME widgets/scale_test_${scale} COMMAND ${launcher} $<TARGET_FILE:chicane_window_tests> widgets/scale_test)
    set_tests_properties(widgets/scale_test_${scale} PROPERTIES TIMEOUT 600 ENVIRONMENT QT_SCALE_FACTOR=${scale})
endforeach()

# Two xvfb-runs that start together can choose the same display.
get_property(tests DIRECTORY PROPERTY TESTS)
list(FILTER tests INCLUDE REGEX "^widgets/")
set_tests_properties(${tests} PROPERTIES RESOURCE_LOCK display)
# Qt3D and Mesa leak, and are unloaded before a suppression could name them.
set_tests_properties(${tests} PROPERTIES ENVIRONMENT_MODIFICATION "ASAN_OPTIONS=string_append::detect_leaks=0")

foreach(machine native aarch64)
    add_test(NAME install/example_${machine}
        COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/example_test.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" ${machine})
    set_tests_properties(install/example_${machine} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
endforeach()
add_test(NAME install/c_and_python
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/c_test.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
set_tests_properties(install/c_and_python PROPERTIES TIMEOUT 600)
add_test(NAME install/package
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/package_test.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
set_tests_properties(install/package PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 RESOURCE_LOCK display)
if(CHICANE_WEB)
    add_test(NAME web/page_test COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/web/page_test.mjs" "${PROJECT_BINARY_DIR}")
    set_tests_properties(web/page_test PROPERTIES TIMEOUT 1200 SKIP_RETURN_CODE 77 PROCESSORS 2)
endif()
# The emulator frees with free() what it got with new[].
set_tests_properties(formats/rom_test PROPERTIES
    ENVIRONMENT_MODIFICATION "ASAN_OPTIONS=string_append::alloc_dealloc_mismatch=0")
# So that CTest's summary says when these did not run.
set_tests_properties(formats/outside_readers_test formats/rom_test PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +: [A-Za-z]+::initTestCase")

# Only so that they are compiled and linted with the rest.
add_library(race_pack_example OBJECT "${PROJECT_SOURCE_DIR}/examples/race_pack/race_pack.cpp")
target_link_libraries(race_pack_example PRIVATE Chicane::runtime)
add_executable(count_coins "${PROJECT_SOURCE_DIR}/examples/count_coins/count_coins.c")
target_link_libraries(count_coins PRIVATE Chicane::shared)
set_target_properties(count_coins PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_subdirectory(bench)
