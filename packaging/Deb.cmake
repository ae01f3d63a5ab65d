# The target `package` makes a .deb of all that this build installs.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The rparticle maintainers" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION [[
A compiler that turns a graph of emitters, fields and colliders into small
programs, and a runtime with a C API that plays them on Vulkan or the CPU.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)

# The libraries that the programs link are found from the programs. The rest are loaded later, or linked by games.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libhwy-dev)
if(RPARTICLE_EDITOR)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", qt6-qpa-plugins")
endif()
if(RPARTICLE_TOOLS)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, libvulkan-dev")

set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
