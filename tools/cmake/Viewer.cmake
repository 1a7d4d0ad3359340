# The renderer and the window: all that needs OpenGL.
pkg_check_modules(RENDER REQUIRED IMPORTED_TARGET epoxy cglm)
pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET glfw3>=3.3)

flurry_sources(render_sources render)
add_library(flurry_render STATIC ${render_sources})
target_link_libraries(flurry_render PUBLIC flurry flurry_base PkgConfig::RENDER ${CMAKE_DL_LIBS})

set(shader_folder ${PROJECT_SOURCE_DIR}/src/render/shaders)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${shader_folder}
     ${shader_folder}/*.vert ${shader_folder}/*.geom ${shader_folder}/*.frag)
flurry_embed(flurry_render embedded_shaders ${shader_folder} GLSL ${shaders})

flurry_sources(viewer_sources viewer)
add_library(flurry_viewer STATIC ${viewer_sources})
target_link_libraries(flurry_viewer PUBLIC flurry_render PRIVATE PkgConfig::GLFW)
