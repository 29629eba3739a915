cmake_minimum_required(VERSION 3.25)
project(example CXX)

find_package(ddlport 0.1 REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE ddlport::ddlport)
