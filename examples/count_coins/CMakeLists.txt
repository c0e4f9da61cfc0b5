# A project of its own, in C, which uses an installed Chicane as a game would.
cmake_minimum_required(VERSION 3.22)
project(CountCoins LANGUAGES C)

find_package(Chicane REQUIRED)

add_executable(count_coins count_coins.c)
target_link_libraries(count_coins PRIVATE Chicane::shared)
