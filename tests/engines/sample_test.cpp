// `compile --shaders`, and the OpenGL ES sample as it is built against the package.
#include <stb_image.h>

#include "cli/program.h"
#include "engines/pictures.h"

namespace rparticle::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Picture read_picture(const std::string& name) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<uint8_t, void (*)(void*)> pixels(
        stbi_load((scratch_folder() / name).c_str(), &width, &height, nullptr, 3), stbi_image_free);
    if (!pixels) throw std::runtime_error("cannot read " + name);
    return opaque_picture(width, height, pixels.get());
}

void expect_same_picture(const fs::path& name, const std::string& seconds) {
    const std::string line = fmt::format("'{}/gles_sample' '{}' {} '{}'", RPARTICLE_GLES_SAMPLE, name.string(), seconds,
                                         (scratch_folder() / "gles.ppm").string());
    ASSERT_EQ(std::system(line.c_str()), 0);  // NOLINT(bugprone-command-processor): a user has a shell too
    ASSERT_EQ(
        run(fmt::format("render '{}.rpfx' --time {} --plain --size 320x240 --eye 0,1,5 --target 0,1,0 -o vulkan.png",
                        name.string(), seconds))
            .status,
        0);
    EXPECT_TRUE(look_alike(read_picture("gles.ppm"), read_picture("vulkan.png"))) << name;
}

TEST(GlesSample, draws_its_own_effect_as_vulkan_does) {
    expect_same_picture(RPARTICLE_GLES_SAMPLE "/effects/sparkler", "2");
}

TEST(GlesSample, draws_examples_as_vulkan_does) {
    for (const auto& [name, seconds] : {std::pair{"slash", "0.3"}, {"snow", "5"}}) {
        const fs::path source = project_file(fmt::format("examples/{}.rparticle", name));
        ASSERT_EQ(run(fmt::format("compile '{}' -o played --shaders essl", source.string())).status, 0);
        expect_same_picture(scratch_folder() / "played" / name, seconds);
    }
}

TEST(CompileShaders, they_lie_beside_an_unchanged_asset_and_are_made_again_when_lost) {
    save("fx.rparticle", std::string(fountain()));
    ASSERT_EQ(run("compile fx.rparticle -o out").status, 0);
    const std::string asset = load("out/fx.rpfx");
    EXPECT_FALSE(fs::exists(scratch_folder() / "out/fx.shaders"));

    ASSERT_EQ(run("compile --shaders MSL,hlsl fx.rparticle -o out").status, 0);
    EXPECT_EQ(load("out/fx.rpfx"), asset);
    EXPECT_THAT(load("out/fx.shaders/shaders.json"), HasSubstr("renderer_0.buffers.vert.hlsl"));
    EXPECT_FALSE(fs::exists(scratch_folder() / "out/fx.shaders/renderer_0.buffers.vert.glsl"));
    const std::string name = "out/fx.shaders/renderer_0.attributes.vert.msl";
    const std::string metal = load(name);
    EXPECT_THAT(metal, HasSubstr("[[attribute(0)]]"));
    fs::remove(scratch_folder() / name);
    ASSERT_EQ(run("compile fx.rparticle -o out --shaders hlsl --shaders msl").status, 0);
    EXPECT_EQ(load(name), metal);

    const Outcome unknown = run("compile fx.rparticle -o out --shaders wgsl");
    EXPECT_EQ(unknown.status, 2);
    EXPECT_THAT(unknown.err, HasSubstr("essl"));
}

}  // namespace
}  // namespace rparticle::test
