# The web player: the runtime as WebAssembly, and a script that is bundled with three.js.
find_program(CHICANE_WASM_COMPILER NAMES clang++-19 clang++ DOC "A Clang that has wasi-libc and libc++ for wasm32")
find_program(CHICANE_NPM npm)
if(NOT CHICANE_WASM_COMPILER OR NOT CHICANE_NPM)
    message(FATAL_ERROR "The web target needs Clang and npm; see docs/installing.md. -DCHICANE_WEB=OFF leaves it out.")
endif()

# glm lies among the host's headers, which this compiler must not see.
find_path(CHICANE_GLM_INCLUDE glm/vec3.hpp REQUIRED)
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/include")
file(CREATE_LINK "${CHICANE_GLM_INCLUDE}/glm" "${CMAKE_CURRENT_BINARY_DIR}/include/glm" SYMBOLIC)

# One unit for each folder, as in the rest of the build.
get_target_property(sources chicane_runtime SOURCES)
list(FILTER sources INCLUDE REGEX "\\.cpp$")
list(TRANSFORM sources REPLACE "/[^/]+$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
set(target --target=wasm32-wasi -O2 -fno-exceptions)
set(objects)
foreach(folder IN LISTS folders)
    cmake_path(GET folder FILENAME name)
    set(unit "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    file(GLOB lines "${folder}/*.cpp")
    list(TRANSFORM lines REPLACE "(.+)" "#include \"\\1\"\n")
    list(JOIN lines "" lines)
    file(GENERATE OUTPUT "${unit}.cxx" CONTENT "${lines}")
    add_custom_command(OUTPUT "${unit}.o" DEPENDS "${unit}.cxx" DEPFILE "${unit}.d" VERBATIM
        COMMAND "${CHICANE_WASM_COMPILER}" ${target} -std=c++20 -DNDEBUG -ffp-contract=off -fno-rtti -fno-math-errno
            "-I${PROJECT_SOURCE_DIR}" "-I${CMAKE_CURRENT_BINARY_DIR}/include" -MMD -MF "${unit}.d" -c "${unit}.cxx" -o "${unit}.o"
        COMMENT "Compiling the runtime's ${name} to WebAssembly")
    list(APPEND objects "${unit}.o")
endforeach()

set(header "${PROJECT_SOURCE_DIR}/core/capi/chicane.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" text)
string(REGEX MATCHALL "chicane_[a-z_]+\\(" exports "${text}")
list(REMOVE_DUPLICATES exports)
# A page has no files.
list(FILTER exports EXCLUDE REGEX "_file")
list(TRANSFORM exports REPLACE "(.+)\\(" "-Wl,--export=\\1")
set(wasm "${CMAKE_CURRENT_BINARY_DIR}/chicane.wasm")
add_custom_command(OUTPUT "${wasm}" DEPENDS ${objects} VERBATIM
    COMMAND "${CHICANE_WASM_COMPILER}" ${target} -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576
        ${exports} -Wl,--export=malloc,--export=free ${objects} -o "${wasm}"
    COMMENT "Linking the WebAssembly runtime")

# The script is built from a copy, so that npm leaves nothing in the source.
set(player "${CMAKE_CURRENT_SOURCE_DIR}/player")
set(lists "${player}/package.json" "${player}/package-lock.json")
set(notice "${CMAKE_CURRENT_BINARY_DIR}/three.js-licence")
add_custom_command(OUTPUT "${notice}" DEPENDS ${lists} VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy ${lists} .
    COMMAND "${CHICANE_NPM}" ci --ignore-scripts --no-audit --no-fund --loglevel=error
    COMMAND "${CMAKE_COMMAND}" -E copy node_modules/three/LICENSE "${notice}"
    COMMENT "Installing three.js")
file(GLOB scripts CONFIGURE_DEPENDS player/*.ts player/tsconfig.json)
set(script "${CMAKE_CURRENT_BINARY_DIR}/player.js")
add_custom_command(OUTPUT "${script}" DEPENDS "${notice}" ${scripts} VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E rm -rf player
    COMMAND "${CMAKE_COMMAND}" -E make_directory player
    COMMAND "${CMAKE_COMMAND}" -E copy ${scripts} player
    COMMAND node_modules/.bin/tsc --project player
    COMMAND node_modules/.bin/esbuild player/main.ts --bundle --minify --target=es2022 --log-level=warning
        --outfile=player.js
    COMMENT "Checking and bundling the web player")

qt_add_resources(chicane_formats web_page PREFIX /web BASE player FILES player/page.html)
qt_add_resources(chicane_formats web_player PREFIX /web BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES "${script}" "${wasm}" "${notice}")
