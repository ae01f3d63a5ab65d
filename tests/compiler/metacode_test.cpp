#include <gmock/gmock.h>

#include <bit>
#include <cmath>

#include "support/effects.h"
#include "targets/asset_writer.h"
#include "targets/spirv.h"

namespace rparticle::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string tint = "'parameters': {'tint': {'type': 'color'}, 'span': {'default': 1, 'max': 2}}";

uint32_t bytes_per_particle(const Build& built) {
    return 4 * built.asset.systems[0]->particle_words;
}

TEST(Layout, a_fountain_takes_32_bytes_and_4_more_if_it_bounces) {
    EXPECT_THAT(stored_names(build(fountain())), ElementsAre("position", "velocity", "age", "key"));
    const Build example = build(load(project_file("examples/fountain.rparticle")));
    EXPECT_EQ(example.asset.systems[0]->particle_words, 8U);
    EXPECT_EQ(example.asset.systems[1]->particle_words, 9U);
}

TEST(Layout, what_never_moves_stores_no_velocity) {
    EXPECT_THAT(stored_names(build(Sketch{.emitter = "'rate': 10"})), ElementsAre("position", "age"));
}

TEST(Layout, the_key_is_stored_only_if_it_is_drawn_from_after_birth) {
    const std::string emitter = "'rate': 10, 'speed': {'min': 1, 'max': 2}";
    EXPECT_THAT(stored_names(build(Sketch{.emitter = emitter})), ElementsAre("position", "velocity", "age"));
    EXPECT_THAT(stored_names(build(Sketch{.emitter = emitter, .system = "'size': {'min': 1, 'max': 2}"})),
                testing::Contains("key"));
}

TEST(Layout, a_birth_value_is_stored_only_if_it_cannot_be_worked_out_again) {
    EXPECT_THAT(build(fountain()).reports[0].recomputed, ElementsAre("lifetime"));
    EXPECT_THAT(stored_names(build(fountain(), {.preview = true})), testing::Contains("lifetime"));
    EXPECT_THAT(
        stored_names(build(Sketch{.emitter = "'rate': 10", .system = "'lifetime': {'param': 'span'}", .top = tint})),
        ElementsAre("position", "age", "lifetime"));
}

TEST(Layout, what_is_written_once_and_only_drawn_is_packed) {
    const Build built = build(
        Sketch{.emitter = "'rate': 10",
               .system = "'color': {'param': 'tint', 'sample': 'birth'}, 'alpha': {'param': 'span', 'sample': 'birth'}",
               .top = tint});
    EXPECT_THAT(stored_names(built), ElementsAre("position", "age", "color", "alpha"));
    EXPECT_EQ(bytes_per_particle(built), 12U + 4 + 8 + 4);
}

TEST(Layout, a_collider_stores_only_what_its_response_needs) {
    const auto names = [](const char* response) {
        return stored_names(build(Sketch{.emitter = "'rate': 1, 'speed': 1",
                                         .colliders = {std::string("'type': 'plane', 'response': ") + response}}));
    };
    EXPECT_THAT(names("'kill'"), ElementsAre("position", "velocity", "age"));
    EXPECT_THAT(names("'bounce'"), ElementsAre("position", "velocity", "age", "kick"));
    EXPECT_THAT(names("'stick'"), ElementsAre("position", "velocity", "age", "kick", "stuck"));
}

std::string all_source(const Build& built) {
    std::string text;
    for (const auto& [title, source] : built.reports[0].sources) text += source;
    return text;
}

std::string all_spirv(const Build& built) {
    std::string text;
    for (const auto& pass : built.asset.passes)
        text += pass->kernel->spirv.empty() ? "" : disassemble_spirv(pass->kernel->spirv);
    return text;
}

std::string all_programs(const Build& built) {
    std::string text;
    for (const auto& pass : built.asset.passes) text += disassemble(program_of(*pass->kernel));
    return text;
}

/// Whether the update multiplies some row of the particles by a value and stores the product back to that row.
bool scales_a_row_in_place(const Build& built) {
    const std::vector<rpfx::Instruction> code = program_of(*built.asset.passes.at(1)->kernel).instructions;
    return std::ranges::any_of(code, [&](const rpfx::Instruction& store) {
        if (store.op != rpfx::Op::StoreRow || code[store.operands[1]].op != rpfx::Op::FMul) return false;
        const rpfx::Instruction& factor = code[code[store.operands[1]].operands[0]];
        return factor.op == rpfx::Op::LoadRow && factor.operands[0] == store.operands[0];
    });
}

TEST(Linking, an_effect_without_drag_has_no_drag_instruction) {
    const Sketch plain{.emitter = "'rate': 10, 'speed': 1", .fields = {gravity}, .top = tint};
    Sketch bouncing = plain;
    bouncing.colliders = {"'type': 'plane'", "'type': 'plane', 'response': 'kill'"};
    Sketch dragged = plain;
    dragged.fields.emplace_back("'type': 'drag', 'strength': {'param': 'span'}");
    for (const bool preview : {false, true}) {
        const Build with = build(dragged, {.preview = preview});
        EXPECT_THAT(all_source(with), HasSubstr("damped_weights"));
        EXPECT_THAT(all_spirv(with), HasSubstr(" Exp "));
        EXPECT_THAT(all_programs(with), HasSubstr(" exp "));
        const Build without = build(plain, {.preview = preview});
        EXPECT_THAT(all_source(without), Not(HasSubstr("damped_weights")));
        EXPECT_THAT(all_spirv(without), Not(HasSubstr(" Exp ")));
        EXPECT_THAT(all_programs(without), Not(HasSubstr(" exp ")));
        EXPECT_THAT(all_spirv(build(bouncing, {.preview = preview})), Not(HasSubstr(" Exp ")));
        EXPECT_THAT(stored_names(build(bouncing, {.preview = preview})), Not(testing::Contains("stuck")));
    }
    // A constant drag folds to a factor on the velocity; without drag, not even that is left.
    EXPECT_TRUE(scales_a_row_in_place(build(fountain())));
    EXPECT_FALSE(scales_a_row_in_place(build(plain)));
}

TEST(Linking, a_plain_additive_billboard_has_no_lighting_depth_flipbook_or_sort) {
    save("white.tga", image_file(2, 1, std::vector<uint8_t>(8, 255)));
    const auto draw_code = [](const Build& built) {
        const rpfx::RendererT& renderer = *built.asset.systems[0]->renderers.at(0);
        return disassemble_spirv(renderer.vertex_spirv) + disassemble_spirv(renderer.pixel_spirv);
    };
    const Build rich = build(Sketch{.emitter = "'rate': 10",
                                    .system = "'render': {'texture': {'file': 'white.tga', 'columns': 2}, "
                                              "'shading': [{'type': 'lit'}, {'type': 'soft'}]}"});
    EXPECT_EQ(rich.asset.systems[0]->sorts.size(), 1U);
    for (const bool preview : {false, true}) {
        const Build plain =
            build(Sketch{.emitter = "'rate': 10", .system = "'render': {'blend': 'additive'}"}, {.preview = preview});
        EXPECT_THAT(plain.asset.systems[0]->sorts, testing::IsEmpty());
        EXPECT_EQ(plain.asset.systems[0]->renderers[0]->view_reads, 0U);
        for (const char* word : {"OpImageFetch", "OpImageSample", "OpLoopMerge", "DescriptorSet 3"}) {
            EXPECT_THAT(draw_code(rich), HasSubstr(word));
            EXPECT_THAT(draw_code(plain), Not(HasSubstr(word)));
        }
        for (const char* word : {"take_light", "scene_depth", "shown_frame", "order_words"}) {
            EXPECT_THAT(all_source(rich), HasSubstr(word));
            EXPECT_THAT(all_source(plain), Not(HasSubstr(word)));
        }
    }
}

TEST(Linking, a_shader_holds_only_the_nodes_and_helpers_that_it_uses) {
    const Build built = build(Sketch{.emitter = "'rate': 10, 'speed': 1", .fields = {gravity}});
    const auto& [title, update] = built.reports[0].sources.at(1);
    ASSERT_EQ(title, "update");
    EXPECT_THAT(update, HasSubstr("// field \"f0\""));
    for (const char* unused : {"within_cone", "ramp_blend", "scramble", "quad_corner", "table_float", "// emitter"})
        EXPECT_THAT(update, Not(HasSubstr(unused)));
}

TEST(Linking, the_update_streams_whole_rows) {
    const std::string update = disassemble(program_of(*build(fountain()).asset.passes.at(1)->kernel));
    EXPECT_THAT(update, HasSubstr("load_row particles"));
    for (const char* slow : {"load particles", "store particles", "_local", "loop"})
        EXPECT_THAT(update, Not(HasSubstr(slow)));
}

TEST(Linking, births_are_compacted_only_if_a_newborn_can_die) {
    const auto compacts = [](const Sketch& sketch) {
        return (build(sketch).asset.passes.at(2)->writes & bit(rpfx::Binding::Marks)) != 0;
    };
    EXPECT_FALSE(compacts(fountain()));
    EXPECT_TRUE(compacts({.emitter = "'rate': 1", .system = "'lifetime': {'min': 0, 'max': 1}"}));
    EXPECT_TRUE(compacts({.emitter = "'rate': 1", .colliders = {"'type': 'plane', 'response': 'kill'"}}));
}

TEST(Asset, ignores_what_does_not_play) {
    Sketch busy = fountain();
    busy.fields.emplace_back("'type': 'drag', 'enabled': false");
    busy.top += ", 'editor': {'zoom': 2}";
    const std::string text = replaced(busy, json("'colliders': {"), json("'colliders': {'loose': {'type': 'plane'}"));
    Compiler fresh;
    EXPECT_EQ(write_asset(build("// a note\n" + text, {}, fresh).asset), write_asset(build(fountain()).asset));
}

TEST(Asset, ids_are_only_text) {
    const std::string odd = R"("*/ \n#error \\\"x\" 火 \\")";
    const std::string text =
        json("{'rparticle': 1, 'emitters': {ID: {'type': 'omni'}}, 'systems': {ID: {'emitters': [ID]}}}");
    EXPECT_EQ(build(replaced(text, "ID", odd)).asset.systems[0]->name, "*/ \n#error \\\"x\" 火 \\");
}

TEST(Preview, a_changed_number_or_ramp_compiles_nothing) {
    Compiler compiler;
    const Build before = build(fountain(), {.preview = true}, compiler);
    const size_t compilations = compiler.shaders.compilations();
    Sketch edited = fountain(900);
    edited.emitter += ", 'position': [1, 2, 3], 'inherit': 0.5, 'seed': 4";
    edited.fields[1] = "'type': 'drag', 'strength': 0, 'wind': [1, 0, 0]";
    edited.top =
        "'duration': 3, 'ramps': {'fade': {'keys': [{'t': 0, 'value': '#f00'}, {'t': 0.2, 'value': '#0f0'}, {'t': 1, "
        "'value': '#00f'}]}}";
    const Build after = build(edited, {.preview = true}, compiler);
    EXPECT_EQ(compiler.shaders.compilations(), compilations);
    EXPECT_EQ(after.asset.structure_hash, before.asset.structure_hash);
    EXPECT_NE(after.asset.systems[0]->table_words, before.asset.systems[0]->table_words);
}

TEST(Preview, a_structural_edit_recompiles_only_the_system_that_it_touches) {
    const auto effect = [](const std::string& first_fields) {
        return json(
            "{'rparticle': 1, 'emitters': {'e': {'type': 'omni'}}, 'fields': {'g': {'type': 'gravity'}}, 'systems': {"
            "'a': {'emitters': ['e'], 'fields': [" +
            first_fields + "]}, 'b': {'emitters': ['e']}}}");
    };
    const Build before = build(effect(""), {.preview = true});
    const Build after = build(effect("'g'"), {.preview = true});
    EXPECT_NE(after.reports[0].sources, before.reports[0].sources);
    EXPECT_EQ(after.reports[1].sources, before.reports[1].sources);
    EXPECT_NE(after.asset.structure_hash, before.asset.structure_hash);
}

}  // namespace
}  // namespace rparticle::test
