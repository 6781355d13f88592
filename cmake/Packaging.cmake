# What is installed besides the programs, and the two .debs that `deploy/quickstart package` makes.
set(deploy ${PROJECT_SOURCE_DIR}/deploy)

install(FILES ${deploy}/config/example.toml ${deploy}/prometheus/alerts.yml ${deploy}/prometheus/prometheus.yml
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/periapsis-server COMPONENT server)

# These name fixed paths and the package's user, so a plain install leaves them out.
install(FILES ${deploy}/debian/periapsis-server.service
    DESTINATION lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(FILES ${deploy}/debian/server.toml DESTINATION /etc/periapsis COMPONENT service EXCLUDE_FROM_ALL)

if(PERIAPSIS_CLIENT)
    # client/session/practice_server.cpp names this path.
    install(TARGETS periapsis-practice DESTINATION libexec/periapsis COMPONENT client)
    install(FILES ${deploy}/desktop/periapsis.desktop
        DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
    install(FILES ${deploy}/desktop/periapsis.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT client)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "Periapsis maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Multiplayer arcade games")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# A .deb needs the library versions of the system that built it, so its name says which: periapsis_0.1.0-debian12_amd64.deb.
cmake_host_system_information(RESULT distribution QUERY DISTRIB_ID DISTRIB_VERSION_ID)
string(REGEX REPLACE "[^a-z0-9.]" "" CPACK_DEBIAN_PACKAGE_RELEASE "${distribution}")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# Each group becomes one package.
set(CPACK_COMPONENT_SERVER_GROUP host)
set(CPACK_COMPONENT_SERVICE_GROUP host)
set(CPACK_DEBIAN_HOST_PACKAGE_NAME periapsis-server)
set(CPACK_DEBIAN_HOST_DESCRIPTION "The Periapsis server as a systemd service, and its tools.")
set(CPACK_DEBIAN_HOST_PACKAGE_DEPENDS "ca-certificates, init-system-helpers, passwd")
set(CPACK_DEBIAN_HOST_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_HOST_PACKAGE_CONTROL_EXTRA PREPEND ${deploy}/debian/)

set(CPACK_COMPONENT_CLIENT_GROUP player)
set(CPACK_DEBIAN_PLAYER_PACKAGE_NAME periapsis)
set(CPACK_DEBIAN_PLAYER_DESCRIPTION "The Periapsis game, for play on a server or practice offline.")
# Their triggers register the invite handler and the icon.
set(CPACK_DEBIAN_PLAYER_PACKAGE_RECOMMENDS "desktop-file-utils, hicolor-icon-theme")

include(CPack)
