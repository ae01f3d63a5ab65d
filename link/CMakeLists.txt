find_package(FlatBuffers CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_path(RPARTICLE_ASIO asio.hpp REQUIRED DOC "The folder of Asio's headers")

set(schema ${PROJECT_SOURCE_DIR}/schemas/link.fbs)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/format)
add_custom_command(
    OUTPUT ${generated}/link_generated.h
    COMMAND flatbuffers::flatc --cpp --cpp-std c++17 --scoped-enums --gen-object-api --cpp-ptr-type std::shared_ptr
            --reflect-types -o ${generated} ${schema}
    DEPENDS ${schema}
    VERBATIM)

# What games link. They see only its C header.
add_library(rparticle_link STATIC
    ${generated}/link_generated.h
    game/game_api.cpp
    game/offered_assets.cpp
    tuning/receiver.cpp
    wire/address.cpp
    wire/message.cpp
    wire/node.cpp
    wire/patch.cpp)
add_library(rparticle::link ALIAS rparticle_link)
set_target_properties(rparticle_link PROPERTIES EXPORT_NAME link OUTPUT_NAME rparticle_link POSITION_INDEPENDENT_CODE ON)
target_include_directories(rparticle_link
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE . ${PROJECT_SOURCE_DIR}/runtime)
target_include_directories(rparticle_link SYSTEM PRIVATE ${generated} ${RPARTICLE_ASIO})
target_link_libraries(rparticle_link PUBLIC rparticle_runtime PRIVATE $<BUILD_INTERFACE:rparticle_format> Threads::Threads)

if(RPARTICLE_SANITIZE)
    # It calls the runtime's objects, which have no type information to check that by.
    set_source_files_properties(game/offered_assets.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()

if(RPARTICLE_TOOLS)
    add_library(rparticle_link_tools STATIC scene/circle.cpp tuning/sender.cpp tuning/take_file.cpp)
    target_include_directories(rparticle_link_tools PUBLIC .)
    target_include_directories(rparticle_link_tools SYSTEM PUBLIC ${generated})
    target_link_libraries(rparticle_link_tools PUBLIC rparticle_link rparticle_format)
endif()
