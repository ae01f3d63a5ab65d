// The shaders for other engines, as a shader compiler and a reader of their description see them.
#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <gmock/gmock.h>

#include <deque>

#include "engines/showcase.h"
#include "targets/engine_shaders.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using Files = std::map<std::string, std::string>;

Files files_of(const Build& built) {
    Files files;
    for (ShaderFile& file : make_engine_shaders(
             built, {ShaderLanguage::Hlsl, ShaderLanguage::Msl, ShaderLanguage::Glsl, ShaderLanguage::Essl}))
        files[file.name] = std::move(file.text);
    return files;
}

Json description_in(const Files& files) {
    Diagnostics diagnostics;
    return read_json(files.at("shaders.json"), "shaders.json", diagnostics).value_or(Json());
}

const Json& at(const Json& object, std::string_view key) {
    if (const Json* found = object.find(key)) return *found;
    throw std::runtime_error("there is no " + std::string(key));
}

/// One kernel, or a vertex and a pixel shader, which glslang compiles and links.
class Program {
public:
    Program(const Files& files, const std::vector<const Json*>& stages, const std::string& language) {
        [[maybe_unused]] static const bool started = glslang::InitializeProcess();
        const auto messages = language == "hlsl" ? EShMsgReadHlsl : EShMsgDefault;
        for (const Json* stage : stages) {
            const std::string& name = at(at(*stage, "files"), language).text;
            const EShLanguage kind = stages.size() == 1   ? EShLangCompute
                                     : stage == stages[0] ? EShLangVertex
                                                          : EShLangFragment;
            glslang::TShader& shader = shaders_.emplace_back(kind);
            const char* text = files.at(name).c_str();
            shader.setStrings(&text, 1);
            shader.setEntryPoint("main");
            EXPECT_TRUE(shader.parse(GetDefaultResources(), 100, false, messages)) << name << "\n"
                                                                                   << shader.getInfoLog();
            linked.addShader(&shader);
        }
        EXPECT_TRUE(linked.link(messages)) << linked.getInfoLog();
    }

private:
    std::deque<glslang::TShader> shaders_;

public:
    glslang::TProgram linked;
};

std::vector<std::vector<const Json*>> programs_of(const Json& description) {
    std::vector<std::vector<const Json*>> programs;
    for (const Json& pass : at(description, "passes").items) {
        if (at(pass, "compute").is(Json::Kind::Object)) programs.push_back({&at(pass, "compute")});
    }
    for (const Json& renderer : at(description, "renderers").items) {
        for (const char* form : {"buffers", "attributes"})
            programs.push_back({&at(at(renderer, form), "vertex"), &at(at(renderer, form), "pixel")});
    }
    return programs;
}

size_t count_of(const std::string& text, const std::string& part) {
    size_t count = 0;
    for (size_t from = text.find(part); from != std::string::npos; from = text.find(part, from + 1)) ++count;
    return count;
}

/// Every language declares just the bindings that are described.
void expect_bindings(const Files& files, const Json& stage) {
    const auto text = [&](const char* language) { return files.at(at(at(stage, "files"), language).text); };
    const std::vector<Json>& bindings = at(stage, "bindings").items;
    for (const Json& binding : bindings) {
        const std::string& name = at(binding, "name").text;
        const std::string& kind = at(binding, "kind").text;
        const double slot = at(binding, "slot").number;
        const bool is_written = at(binding, "written").number != 0;
        for (const char* language : {"glsl", "essl"}) {
            const std::string source = text(language);
            const size_t start = source.find(fmt::format("layout(binding = {}{}", slot, kind == "texture" ? ")" : ","));
            ASSERT_NE(start, std::string::npos) << name;
            const std::string line = source.substr(start, source.find('\n', start) - start);
            EXPECT_THAT(line, HasSubstr(" " + name));
            EXPECT_EQ(count_of(line, "readonly"), kind == "storage_buffer" && !is_written ? 1U : 0U) << line;
        }
        EXPECT_THAT(text("hlsl"),
                    HasSubstr(kind == "uniform_block"
                                  ? fmt::format("{}_block : register(b{})", name, slot)
                                  : fmt::format("{} : register({}{})", name, is_written ? 'u' : 't', slot)));
        EXPECT_THAT(text("msl"),
                    HasSubstr(fmt::format("{} [[{}({})]]", name, kind == "texture" ? "texture" : "buffer", slot)));
    }
    EXPECT_EQ(count_of(text("glsl"), "layout(binding = "), bindings.size());
}

void expect_sound(const Build& built) {
    const Files files = files_of(built);
    const Json description = description_in(files);
    size_t named = 1;
    for (const std::vector<const Json*>& stages : programs_of(description)) {
        for (const char* language : {"hlsl", "glsl", "essl"}) const Program program(files, stages, language);
        for (const Json* stage : stages) expect_bindings(files, *stage);
        named += 4 * stages.size();
    }
    EXPECT_EQ(named, files.size());
    for (const auto& [name, text] : files) {
        EXPECT_THAT(text, Not(HasSubstr("#extension"))) << name;
        if (name.find(".attributes.") != std::string::npos) {
            EXPECT_THAT(text, Not(testing::AnyOf(HasSubstr(" buffer "), HasSubstr("AddressBuffer")))) << name;
        }
    }
}

TEST(EngineShaders, every_examples_hlsl_and_glsl_compile_and_are_bound_as_described) {
    size_t examples = 0;
    for (const auto& entry : std::filesystem::directory_iterator(project_file("examples"))) {
        if (entry.path().extension() != ".rparticle") continue;
        SCOPED_TRACE(entry.path());
        Diagnostics diagnostics;
        const std::optional<Build> built =
            shared_compiler().build(load(entry.path()), entry.path(), {.attribute_shaders = true}, diagnostics);
        ASSERT_TRUE(built);
        if (built) expect_sound(*built);
        ++examples;
    }
    EXPECT_GE(examples, 9U);
}

TEST(EngineShaders, so_do_those_of_the_showcase) {
    expect_sound(build_showcase());
    // One system's particles are too wide for attributes.
    EXPECT_GT(build_showcase().asset.systems.at(5)->particle_words, 55U);
}

TEST(EngineShaders, so_do_kernels_that_read_what_the_game_supplies) {
    const Sketch sketch{.emitter = burst(1), .colliders = {"'type': 'game_depth'", "'type': 'game_shapes'"}};
    expect_sound(build(sketch, {.attribute_shaders = true}));
}

TEST(EngineShaders, the_constants_lie_where_a_compiler_puts_them) {
    const Files files = files_of(build_showcase());
    const Json description = description_in(files);
    Program program(files, programs_of(description).back(), "essl");
    ASSERT_TRUE(program.linked.buildReflection(EShReflectionAllBlockVariables));
    for (const std::string block : {"view_constants", "draw_constants"}) {
        const Json& layout = at(at(description, "layouts"), block);
        const int index = program.linked.getUniformIndex((block + "_block").c_str());
        EXPECT_EQ(program.linked.getUniformBlockSize(index), at(layout, "bytes").number);
        for (const Json& member : at(layout, "members").items) {
            const std::string name = block + "_block." + at(member, "name").text;
            EXPECT_EQ(program.linked.getUniformBufferOffset(program.linked.getUniformIndex(name.c_str())),
                      at(member, "offset_bytes").number)
                << name;
        }
    }
}

TEST(EngineShaders, no_member_of_a_layout_is_left_out) {
    const std::map<std::string, double> sizes = {{"uint", 4},  {"float", 4}, {"vec3", 12},      {"vec4", 16},
                                                 {"pose", 32}, {"mat4", 64}, {"vec4[64]", 1024}};
    const Json description = description_in(files_of(build(fountain(), {.attribute_shaders = true})));
    ASSERT_EQ(at(description, "layouts").items.size(), 8U);
    for (const Json& layout : at(description, "layouts").items) {
        double end = 0;
        for (const Json& member : at(layout, "members").items) {
            EXPECT_EQ(at(member, "offset_bytes").number, end) << layout.key;
            end += sizes.at(at(member, "type").text);
        }
        EXPECT_EQ(at(layout, "bytes").number, end) << layout.key;
    }
}

TEST(EngineShaders, passes_are_described_in_order_and_names_stay_text) {
    const std::string name = R"(*/ #error \"../x\n)";
    const std::string text = with_children(Sketch{.emitter = "'rate': 10", .system = "'lifetime': 1"},
                                           "'trigger': {'system': 's', 'on': 'death'}");
    const Files files = files_of(build(replaced(text, "\"t\"", "\"" + name + "\""), {.attribute_shaders = true}));
    const Json description = description_in(files);
    EXPECT_EQ(at(at(description, "systems").items.at(1), "name").text, "*/ #error \"../x\n");
    std::vector<std::string> passes;
    for (const Json& pass : at(description, "passes").items) {
        passes.push_back(fmt::format("{} {} {}", at(pass, "system").number, at(pass, "domain").text,
                                     at(pass, "compute").is(Json::Kind::Null) ? "cpu" : "gpu"));
    }
    EXPECT_THAT(passes, testing::ElementsAre("0 instance cpu", "0 particle gpu", "0 birth gpu", "0 extent gpu",
                                             "1 particle gpu", "1 birth gpu", "1 extent gpu"));
    EXPECT_EQ(at(at(description, "passes").items[1], "raises").items.at(0).number,
              at(at(description, "passes").items.at(5), "inbox").number);
    for (const auto& [file, content] : files)
        EXPECT_EQ(count_of(file + content, "#error"), file == "shaders.json" ? 1U : 0U);
}

}  // namespace
}  // namespace rparticle::test
