add_executable(rparticle-bench-gpu effects.cpp hand_storm.cpp main.cpp played.cpp uber_shader.cpp)
rparticle_embed_shaders(rparticle-bench-gpu SHADERS hand_storm.comp)
target_compile_definitions(rparticle-bench-gpu PRIVATE RPARTICLE_BENCH_EFFECTS="${PROJECT_BINARY_DIR}/benchmarks/effects")
target_link_libraries(rparticle-bench-gpu PRIVATE rparticle_compiler rparticle_stage)
