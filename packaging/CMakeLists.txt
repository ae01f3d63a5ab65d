include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# What a C program's linker does not add by itself.
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_libraries ${CMAKE_C_IMPLICIT_LINK_LIBRARIES} "")
list(REMOVE_DUPLICATES cxx_libraries)

install(TARGETS rparticle_runtime EXPORT rparticle ARCHIVE COMPONENT runtime INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(NOT RPARTICLE_VULKAN)
    set(left_out PATTERN *_vulkan.h EXCLUDE)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/runtime/include/ TYPE INCLUDE COMPONENT runtime ${left_out})

if(RPARTICLE_LINK)
    install(TARGETS rparticle_link EXPORT rparticle ARCHIVE COMPONENT runtime)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/link/include/ TYPE INCLUDE COMPONENT runtime)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rparticle)
install(EXPORT rparticle NAMESPACE rparticle:: FILE rparticle-targets.cmake DESTINATION ${package_folder} COMPONENT runtime)
configure_package_config_file(rparticle-config.cmake.in rparticle-config.cmake INSTALL_DESTINATION ${package_folder}
                              NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(rparticle-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rparticle-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/rparticle-config-version.cmake
              ${PROJECT_SOURCE_DIR}/cmake/AddEffects.cmake
        DESTINATION ${package_folder} COMPONENT runtime)

# Its paths start from its own place, so that the installed tree can move.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM cxx_libraries PREPEND -l OUTPUT_VARIABLE pc_libraries)
list(JOIN pc_libraries " " pc_libraries)
configure_file(rparticle.pc.in rparticle.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rparticle.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT runtime)

# The programs find each other and the templates from their own place, so bin/ and share/ are fixed. One that has not
# been built is passed over.
if(RPARTICLE_TOOLS)
    install(TARGETS rparticle RUNTIME DESTINATION bin COMPONENT tools OPTIONAL)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/ DESTINATION share/rparticle/templates COMPONENT tools)
    install(FILES ${PROJECT_SOURCE_DIR}/schemas/rparticle.schema.json DESTINATION share/rparticle COMPONENT tools)
    include(Manual.cmake)
endif()
if(RPARTICLE_EDITOR)
    install(TARGETS rparticle-editor rparticle-viewer RUNTIME DESTINATION bin COMPONENT editor OPTIONAL)
    install(FILES rparticle-editor.desktop rparticle-viewer.desktop DESTINATION share/applications COMPONENT editor)
    install(FILES rparticle.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT editor)
    install(FILES rparticle.xml DESTINATION share/mime/packages COMPONENT editor)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(Deb.cmake)
endif()
