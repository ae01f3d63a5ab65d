# Installs the manual, and the sources that it links to where its links expect them.
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC COMPONENT tools)
foreach(folder docs compiler/fragments link/include runtime/include samples schemas)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder} COMPONENT tools)
endforeach()

# The examples are installed already, as the templates.
file(RELATIVE_PATH to_templates ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_PREFIX}/share/rparticle/templates)
file(CREATE_LINK ${to_templates} ${CMAKE_CURRENT_BINARY_DIR}/examples SYMBOLIC RESULT linked)
if(linked EQUAL 0)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/examples TYPE DOC COMPONENT tools)
endif()
