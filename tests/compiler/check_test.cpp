#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "support/effects.h"
#include "targets/asset_writer.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

const std::string ramps =
    "'ramps': {'r': {'keys': [{'t': 0, 'value': 1}]}, 'rgb': {'keys': [{'t': 0, 'value': '#f80'}]}}";

TEST(Check, each_fault_gets_one_message_that_names_it) {
    const std::vector<std::pair<std::string, std::string>> faults = {
        {Sketch{.emitter = "'raet': 5"}, "emitter 'e': unknown property 'raet'; did you mean 'rate'?"},
        {Sketch{.system = "'render': {'texture': {'columns': 2}}"}, "render, texture: 'file' is missing"},
        {Sketch{.system = "'render': {'shading': {'type': 'mask'}}"}, "'image' is missing"},
        {Sketch{.system = "'render': {'type': 'light', 'blend': 'alpha'}"}, "unknown property 'blend'"},
        {Sketch{.system = "'size': [1, {'min': 1, 'max': 2, 'sample': 'birth'}]"}, "belongs in the outermost object"},
        {Sketch{.system = "'render': {'layer': 0.5}"}, "layer: expected a whole number"},
        {Sketch{.system = "'size': {'ramp': 'r', 'over': 'level'}", .top = ramps},
         "only the colours of a gradient map"},
        {Sketch{.emitter = "'type': 'omin'"}, "unknown type 'omin'; did you mean 'omni'?"},
        {Sketch{.fields = {"'strength': 1"}}, "field 'f0': 'type' is missing; choose from 'align', 'arrive'"},
        {Sketch{.emitter = "'direction': [0, 0, 0]"}, "direction: a direction cannot be zero"},
        {Sketch{.emitter = "'direction': 1"}, "direction: expected three numbers, not 1"},
        {Sketch{.emitter = "'position': [0,5, 1, 0]"}, "decimal comma"},
        {Sketch{.emitter = "'speed': '0,5'"}, "decimal comma"},
        {Sketch{.emitter = "'speed': {'min': 2, 'max': 1}"}, "speed: 'min' (2) is above 'max' (1)"},
        {Sketch{.emitter = "'speed': {'min': 2}"}, "'max' is missing"},
        {Sketch{.emitter = "'speed': 1e30"}, "expected at most 1e+18"},
        {Sketch{.emitter = "'speed': {'min': 1, 'max': 1e18, 'scale': 1e18}"}, "it comes to more than 1e+18"},
        {Sketch{.emitter = "'type': 'box', 'surface': 1"}, "surface: expected true or false, not 1"},
        {Sketch{.emitter = "'rate': -1"}, "rate: expected at least 0, not -1"},
        {Sketch{.emitter = "'spread': {'min': 0, 'max': 100, 'scale': 2}"}, "spread: expected at most 180, not 200"},
        {Sketch{.emitter = "'bursts': [{'cuont': 1}]"}, "bursts: unknown property 'cuont'; did you mean 'count'?"},
        {Sketch{.emitter = "'speed': {'param': 'pwer'}", .top = "'parameters': {'power': {}}"},
         "did you mean 'power'?"},
        {Sketch{.emitter = "'speed': {'param': 'p'}", .top = "'parameters': {'p': {'type': 'color'}}"},
         "has 4 components, but this takes a number"},
        {Sketch{.emitter = "'speed': {'ramp': 'r'}", .top = ramps}, "needs a 'period', or the effect a 'duration'"},
        {Sketch{.emitter = "'rate': {'ramp': 'r', 'over': 'life'}", .top = ramps}, "cannot run over 'life'"},
        {Sketch{.emitter = "'rate': {'min': 1, 'max': 2, 'sample': 'birth'}"}, "cannot be sampled at birth"},
        {Sketch{.emitter = "'rate': 1e15"}, "the limit is 16777216"},
        {Sketch{.system = "'mass': 0"}, "system 's', mass: expected at least"},
        {Sketch{.system = "'color': '#12345'"}, "expected a colour such as"},
        {Sketch{.system = "'alpha': {'ramp': 'rgb'}", .top = ramps}, "ramp 'rgb' has 4 components"},
        {Sketch{.system = "'capacity': 16777217"}, "capacity: expected at most 16777216"},
        {Sketch{.system = "'capacity': 1.5"}, "expected a whole number"},
        {Sketch{.system = "'enabled': 'no'"}, "expected true or false"},
        {Sketch{.system = "'render': {'blend': 'addative'}"},
         "system 's', render, blend: unknown choice 'addative'; did you mean 'additive'?"},
        {Sketch{.system = "'render': {'texture': 'art\\\\gone.png'}"}, "cannot read 'art/gone.png': No such file"},
        {Sketch{.top = "'step': 0"}, "step: expected at least 0.0001"},
        {Sketch{.top = "'duration': 0.001, 'loop': true"}, "duration: expected at least 0.01666"},
        {Sketch{.top = "'ramps': {'r': {'keys': []}}"}, "ramp 'r': expected from 1 to 4096 keys"},
        {Sketch{.top = "'ramps': {'r': {'keys': [{'t': 0, 'value': 1}, {'t': 1, 'value': [1, 1]}]}}"},
         "this key has 2 components"},
        {Sketch{.top = "'parameters': {'p': {'min': 2, 'max': 1}}"}, "parameter 'p': 'min' (2) is above"},
        {Sketch{.top = "'parameters': {'': {}}"}, "an id cannot be empty"},
        {Sketch{.top = "'rparticle': 999, 'novelty': 1"}, "format version 999, and this rparticle reads version 1"},
        {json("{'systems': {}}"), "this is not an effect"},
        {json("{'rparticle': 1, 'sytems': {}}"), "did you mean 'systems'?"},
        {json("{'rparticle': 1, 'emitters': {'jet': {'type': 'omni'}}, 'systems': {'s': {'emitters': ['jte']}}}"),
         "unknown emitter 'jte'; did you mean 'jet'?"},
        {json("{'rparticle': 1, 'fields': {'g': {'type': 'gravity'}}, 'systems': {'s': {'fields': ['g', 'g']}}}"),
         "'g' is listed twice"},
        {"[]", "expected an object"},
        {Sketch{.emitter = "'type': 'texture', 'image': '" +
                           save("one.tga", image_file(1, 1, {9, 9, 9, 9})).generic_string() + "', 'size': [2, 0, 4]"},
         "size: expected one or two numbers"},
        {Sketch{.emitter = "'type': 'mesh'"}, "emitter 'e': 'file' is missing"},
        {Sketch{.colliders = {"'type': 'mesh', 'file': 'gone.obj'"}}, "collider 'c0', file: cannot read 'gone.obj'"},
        {Sketch{.fields = {"'type': 'vector_field', 'file': ''"}}, "file: expected a path"},
        {Sketch{.emitter = "'type': 'curve', 'points': [[0, 0, 0], [1, 0]]"}, "expected a point of three numbers"},
        {Sketch{.emitter = "'type': 'curve', 'points': []"}, "points: expected at least one"},
        {Sketch{.emitter = "'type': 'curve', 'points': [[0, 0, 0], [1, 0, 0]], 'weights': [1]"},
         "emitter 'e', weights: "},
        {Sketch{.emitter = "'type': 'curve', 'points': [[0, 0, 0]], 'degree': 1.5"}, "degree: expected a whole number"},
        {Sketch{.emitter = "'rate': 5, 'outro': true"}, "an outro with a rate needs a 'duration'"},
        {Sketch{.emitter = "'trigger': {'system': 'z', 'on': 'death'}"},
         "trigger: unknown system 'z'; did you mean 's'?"},
        {Sketch{.emitter = "'trigger': {'system': 's'}", .system = "'capacity': 5"}, "trigger: 'on' is missing"},
        {Sketch{.emitter = "'trigger': {'system': 's', 'on': 'daeth'}", .system = "'capacity': 5"},
         "did you mean 'death'?"},
        {Sketch{.emitter = "'trigger': {'system': 's', 'on': 'birth', 'follow': true}", .system = "'capacity': 5"},
         "cannot follow their parents within a cycle"},
        {Sketch{.emitter = "'trigger': {'system': 's', 'on': 'death', 'align': 'normal'}", .system = "'capacity': 5"},
         "only a 'collision' has a normal"},
        {Sketch{.top = "'duration': 1, 'loop': true, 'intro': 1"}, "intro: expected at most 0.98"},
        {Sketch{.top = "'prewarm': 1e6"}, "prewarm: expected at most 600"},
        {Sketch{.top = "'anchors': {'World': {}}"}, "every effect has this anchor already"},
        {Sketch{.top = "'fragments': ['nowhere']"}, "there is no folder 'nowhere'"},
        {Sketch{.top = "'ramps': {'r': {'keys': [{'t': 0, 'value': 1, 'out': [1, 1]}]}}"},
         "out: expected one number, or as many"},
    };
    for (const auto& [text, message] : faults) {
        const std::string said = diagnostics_of(text);
        EXPECT_THAT(said, HasSubstr(json(message))) << text;
        EXPECT_THAT(said, testing::MatchesRegex("fx:[0-9]+:[0-9]+: error: [^\n]*\n")) << text;
    }
}

TEST(Check, one_run_reports_every_fault_in_the_order_of_the_file) {
    const std::string said = diagnostics_of(json(R"({'rparticle': 1,
'systems': {'s': {'render': {'texture': 'gone.png'}, 'size': {'ramp': 'none'}}},
'fields': {'loose': {'type': 'drag', 'wnd': 1}},
'name': 'a', 'name': 'b'})"));
    EXPECT_THAT(said, testing::MatchesRegex(
                          "fx:2:41: .*gone.png.*\nfx:2:71: .*none.*\nfx:3:38: .*wind.*\nfx:4:14: .*duplicate key.*\n"));
}

TEST(Check, letter_case_and_backslashes_read_as_the_clean_file) {
    save("art/dot.tga", image_file(1, 1, {255, 0, 0, 255}));
    const Sketch clean{.emitter = "'type': 'omni'",
                       .system = "'lifetime': 'effect', 'render': {'blend': 'additive', 'texture': 'art/dot.tga'}"};
    const Sketch saved{.emitter = "'type': 'Omni'",
                       .system = "'lifetime': 'EFFECT', 'render': {'blend': 'Additive', 'texture': 'art\\\\dot.tga'}"};
    EXPECT_EQ(write_asset(build(clean).asset), write_asset(build(saved).asset));
}

TEST(Check, zero_extents_and_empty_effects_are_valid) {
    EXPECT_EQ(
        diagnostics_of(Sketch{.emitter = burst(0), .system = "'lifetime': 0, 'size': 0, 'capacity': 0, 'render': []"}),
        "");
    EXPECT_EQ(diagnostics_of(json("{'rparticle': 1}")), "");
    EXPECT_EQ(diagnostics_of(json("{'rparticle': 1, 'systems': {'s': {}}}")), "");
}

TEST(Check, a_value_cannot_grow_without_bound) {
    std::string value = "1";
    for (int level = 0; level < 12; ++level) value = fmt::format("{{'min': {0}, 'max': {0}}}", value);
    EXPECT_THAT(diagnostics_of(Sketch{.emitter = "'speed': " + value}), HasSubstr("256 parts at most"));
}

TEST(Check, damaged_and_oversized_images_are_named) {
    const auto said = [](const std::string& bytes) {
        return diagnostics_of(Sketch{.system = "'render': {'texture': '" + save("bad.tga", bytes).string() + "'}"});
    };
    EXPECT_THAT(said("not an image"), HasSubstr("it is not a whole PNG"));
    const std::string whole = image_file(64, 64, std::vector<uint8_t>(size_t{4} * 64 * 64, 200));
    EXPECT_EQ(said(whole), "");
    for (const size_t size : {size_t{18}, size_t{118}, whole.size() - 1})
        EXPECT_THAT(said(whole.substr(0, size)), HasSubstr("it is not a whole")) << size;
    EXPECT_THAT(said(load(project_file("examples/snowflake.png")).substr(0, 500)), HasSubstr("it is not a whole"));
    EXPECT_THAT(said(image_file(9000, 9000, {})), HasSubstr("it is 9000x9000, and the limit is 8192"));
    EXPECT_THAT(said("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
}

uint32_t capacity_of(const Sketch& sketch) {
    return build(sketch).asset.systems[0]->capacity;
}

TEST(Capacity, comes_from_the_declared_maxima) {
    EXPECT_EQ(capacity_of({.emitter = burst(100)}), 100U);
    EXPECT_EQ(capacity_of({.emitter = burst(10), .system = "'lifetime': 2.5", .top = "'duration': 1, 'loop': true"}),
              30U);
    EXPECT_NEAR(capacity_of({.emitter = "'rate': 600", .system = "'lifetime': {'min': 1, 'max': 2}"}), 1210, 2);
    EXPECT_NEAR(capacity_of({.emitter = "'rate': {'param': 'p', 'scale': 2}",
                             .system = "'lifetime': 'effect'",
                             .top = "'duration': 3, 'parameters': {'p': {'min': 0, 'max': 50}}"}),
                300, 2);
}

TEST(Capacity, counts_only_the_bursts_that_can_live_together) {
    const std::string bursts = "'bursts': [{'count': 100}, {'time': 1, 'count': 20}, {'time': 1.9, 'count': 3}]";
    EXPECT_EQ(capacity_of({.emitter = bursts, .system = "'lifetime': 0.5"}), 100U);
    EXPECT_EQ(capacity_of({.emitter = bursts, .system = "'lifetime': 1"}), 120U);
    EXPECT_EQ(capacity_of({.emitter = bursts, .system = "'lifetime': 0.5", .top = "'duration': 2, 'loop': true"}),
              103U);
}

TEST(Check, what_a_renderer_cannot_hold_is_refused) {
    const std::string image = "'" + save("map.tga", image_file(2, 2, std::vector<uint8_t>(16, 255))).string() + "'";
    const auto with_steps = [](int count, const std::string& step) {
        std::string steps = step;
        while (--count > 0) steps += ", " + step;
        return diagnostics_of(Sketch{.system = "'render': {'shading': [" + steps + "]}", .top = ramps});
    };
    EXPECT_EQ(with_steps(8, "{'type': 'mask', 'image': " + image + "}"), "");
    EXPECT_THAT(with_steps(9, "{'type': 'mask', 'image': " + image + "}"),
                HasSubstr("it has 9 images, and the limit is 8"));
    EXPECT_THAT(with_steps(14, "{'type': 'fresnel', 'color': {'min': [0, 0, 0, 0], 'max': [1, 1, 1, 1]}}"),
                HasSubstr("numbers that differ from particle to particle"));
    EXPECT_THAT(diagnostics_of(Sketch{.system = "'render': {'blend': 'opaque', 'shading': {'type': 'soft'}}"}),
                HasSubstr("cannot be soft"));
    EXPECT_THAT(diagnostics_of(Sketch{.system = "'render': {'blend': 'additive', 'shading': {'type': 'refract'}}"}),
                HasSubstr("what refracts"));
    EXPECT_THAT(diagnostics_of(Sketch{.system = "'render': {'type': 'ribbon', 'texture': {'file': " + image +
                                                ", 'scroll': {'min': 1, 'max': 2}}}"}),
                HasSubstr("warning: system \"s\", render: a strip has one clock"));
    EXPECT_THAT(with_steps(1, "{'type': 'mask', 'image': {'file': " + image + ", 'columns': 2, 'frames': 3}}"),
                HasSubstr("make only 2"));
}

TEST(Check, what_has_no_effect_is_warned_of) {
    EXPECT_THAT(diagnostics_of(Sketch{.emitter = burst(1, 1), .top = "'duration': 1"}),
                HasSubstr("warning: emitter \"e\": this burst never goes off"));
    EXPECT_THAT(diagnostics_of(Sketch{.top = "'loop': true"}), HasSubstr("warning: \"loop\" does nothing"));
}

TEST(Capacity, has_a_default_and_a_warning_where_there_are_no_maxima) {
    const Sketch open{.emitter = "'rate': {'param': 'p'}", .top = "'parameters': {'p': {}}"};
    EXPECT_EQ(capacity_of(open), 65536U);
    EXPECT_THAT(diagnostics_of(open), HasSubstr("warning: system \"s\": nothing bounds"));
}

}  // namespace
}  // namespace rparticle::test
