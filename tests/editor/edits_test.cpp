// What the editor's commands do to an effect, with the compiler as the judge.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "document/effect.h"
#include "model/document.h"
#include "model/transfer.h"
#include "model/values.h"
#include "support/effects.h"
#include "targets/asset_writer.h"

namespace rparticle::editor {
namespace {

namespace fs = std::filesystem;
using test::json;
using testing::HasSubstr;
using testing::Optional;

const Catalog& catalog() {
    static const Catalog built_in;
    return built_in;
}

Json example(const std::string& name) {
    return literal(test::load(test::project_file("examples/" + name + ".rparticle")));
}

/// Those that need no shader to be found.
std::vector<std::string> errors_of(const Json& root) {
    Library library = catalog().library();
    Diagnostics diagnostics;
    FragmentSearch nowhere(library, {}, diagnostics);
    check_effect(root, "fx", nowhere, diagnostics);
    std::vector<std::string> errors;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (diagnostic.severity == Severity::Error) errors.push_back(diagnostic.message);
    }
    return errors;
}

Inlet inlet(const Json& root, const NodeRef& node, const std::string& label) {
    const std::vector<Inlet> inlets = inlets_of(root, catalog(), node);
    const auto found = std::ranges::find(inlets, label, &Inlet::label);
    if (found == inlets.end()) throw std::logic_error("there is no inlet " + label);
    return *found;
}

std::string flat(const Json& root, const Path& path) {
    return find(root, path) == nullptr ? "nothing" : write_json_part(*find(root, path), "", 0);
}

const NodeRef stars{Section::Systems, "stars"};

TEST(Wires, a_wrong_wire_is_refused_with_its_reason) {
    const Json root = example("firework");
    const auto why = [&](const NodeRef& from, const NodeRef& to, const std::string& label) {
        return refusal(root, from, inlet(root, to, label));
    };
    EXPECT_EQ(why({Section::Fields, "gusts"}, stars, "Emitters"),
              json("'Emitters' takes emitters, and 'gusts' is a field."));
    EXPECT_EQ(why({Section::Ramps, "ember"}, stars, "Alpha"),
              json("'Alpha' takes a number, and 'ember' gives a colour."));
    EXPECT_THAT(why({Section::Fields, "air"}, stars, "Fields"), Optional(HasSubstr("wired there already")));
    EXPECT_THAT(why({Section::Systems, "crackles"}, {Section::Emitters, "mortar"}, "Trigger"),
                Optional(HasSubstr("without end")));
    EXPECT_THAT(why({Section::Emitters, "crackle"}, {Section::Systems, "rockets"}, "Emitters"),
                Optional(HasSubstr("without end")));
    EXPECT_EQ(why({Section::Fields, "gusts"}, stars, "Fields"), std::nullopt);
}

TEST(Wires, a_fade_shapes_the_value_that_it_is_wired_to_and_leaves_it_when_cut) {
    Json root = example("firework");
    connect(root, {Section::Ramps, "fade"}, inlet(root, stars, "Size"));
    EXPECT_EQ(flat(root, stars.path() / "size"), json("{ 'ramp': 'fade', 'scale': 0.22 }"));
    disconnect_all(root, catalog(), [](const Wire& wire) { return wire.port == stars.path() / "size"; });
    EXPECT_TRUE(same_value(root, example("firework")));
}

TEST(Values, every_property_of_every_type_takes_every_form) {
    for (const Recipe& recipe : recipes_of(catalog())) {
        Json start = literal(R"({"rparticle": 1})");
        const NodeRef node = add_node(start, {recipe.section, recipe.name}, recipe.node);
        const std::vector<std::string> missing_files = errors_of(start);
        EXPECT_THAT(missing_files,
                    testing::Each(testing::AnyOf(HasSubstr("\"file\" is missing"), HasSubstr("\"image\" is missing"))));
        for (const Inlet& value : inlets_of(start, catalog(), node)) {
            if (value.takes != Inlet::Takes::Value) continue;
            Json root = start;
            for (const ValueForm form :
                 {ValueForm::Random, ValueForm::Ramp, ValueForm::Parameter, ValueForm::Constant}) {
                change_form(root, value.path, *value.spec, value.owner, form);
                ASSERT_EQ(form_of(*find(root, value.path)), form);
                ASSERT_EQ(errors_of(root), missing_files) << write_json(root);
            }
        }
    }
}

TEST(Values, a_change_of_form_keeps_the_typical_number) {
    Json root = example("firework");
    const Inlet size = inlet(root, stars, "Size");
    for (const ValueForm form : {ValueForm::Random, ValueForm::Parameter, ValueForm::Ramp, ValueForm::Constant})
        change_form(root, size.path, *size.spec, size.owner, form);
    EXPECT_EQ(flat(root, size.path), "0.22");
}

TEST(Nodes, renaming_keeps_the_wires_and_the_random_numbers) {
    Json root = literal(std::string(test::fountain()));
    const auto code = [&] { return test::build(write_json(root)).asset.passes.back()->kernel->spirv; };
    const std::vector<uint32_t> before = code();
    for (const NodeRef& node : nodes_of(root)) rename_node(root, catalog(), node, "new \"" + node.id + "\"/é");
    EXPECT_EQ(code(), before);
    EXPECT_THAT(rename_refusal(root, {Section::Fields, "new \"f0\"/é"}, "new \"f1\"/é"),
                Optional(HasSubstr("Another field")));
}

TEST(Nodes, removing_any_node_leaves_a_sound_effect) {
    for (const char* name : {"firework", "lightning", "campfire"}) {
        const Json whole = example(name);
        for (const NodeRef& node : nodes_of(whole)) {
            Json root = whole;
            remove_nodes(root, catalog(), {node});
            EXPECT_THAT(errors_of(root), testing::IsEmpty()) << node.id;
            EXPECT_EQ(nodes_of(root).size() + 1, nodes_of(whole).size());
        }
    }
}

TEST(Nodes, a_change_of_type_keeps_what_both_types_have) {
    Json root =
        literal(json("{'emitters': {'e': {'rate': 5, 'type': 'torus', 'radius': 2, 'tube_radius': 1, 'odd': 1}}}"));
    change_type(root, catalog(), catalog().part(root, {"emitters", "e"}, NodeKind::Emitter), "sphere");
    EXPECT_EQ(flat(root, {"emitters", "e"}), json("{ 'type': 'sphere', 'rate': 5, 'radius': 2, 'odd': 1 }"));
}

TEST(Nodes, a_solo_hides_the_others_and_keeps_their_triggers) {
    const Json root = example("firework");
    const std::set<NodeRef> solo = systems_fed_by(wires_of(root, catalog()), {{Section::Ramps, "star"}});
    EXPECT_EQ(solo, std::set{stars});
    const Json shown = for_preview(root, solo);
    EXPECT_EQ(flat(shown, {"systems", "rockets", "render"}), "[]");
    EXPECT_EQ(flat(shown, stars.path()), flat(root, stars.path()));
    EXPECT_THAT(errors_of(shown), testing::IsEmpty());
}

TEST(Layout, nodes_do_not_overlap_and_what_feeds_a_system_first_lies_to_its_left) {
    const Json root = example("explosion");
    const std::vector<Wire> wires = wires_of(root, catalog());
    const Heights height = [](const NodeRef& node) { return node.section == Section::Systems ? 200 : 70; };
    Places places = arrange(nodes_of(root), wires, height);
    for (const NodeRef& node : nodes_of(root)) {
        const auto first = std::ranges::find(wires, node, &Wire::from);
        if (first == wires.end() || !kind_of(node.section) || node.section == Section::Systems) continue;
        EXPECT_LT(places.at(node)[0] + node_width, places.at(first->to)[0]) << node.id;
    }
    for (const bool some_are_given : {false, true}) {
        std::erase_if(places,
                      [&](const auto& entry) { return some_are_given && entry.first.section == Section::Ramps; });
        places = arrange(nodes_of(root), wires, height, places);
        ASSERT_EQ(places.size(), nodes_of(root).size());
        for (const auto& [a, at] : places) {
            for (const auto& [b, other] : places)
                ASSERT_TRUE(a == b || std::abs(at[0] - other[0]) > node_width || at[1] > other[1] + height(b) ||
                            other[1] > at[1] + height(a));
        }
    }
}

TEST(Layout, a_chain_from_a_terrain_to_a_system_runs_from_left_to_right) {
    const Json root = example("shoreline");
    const std::vector<Wire> wires = wires_of(root, catalog());
    const Places places = arrange(nodes_of(root), wires, [](const NodeRef&) { return 70; });
    int seen = 0;
    for (const Wire& wire : wires) {
        if (wire.from.section != Section::Waters && wire.to.section != Section::Waters) continue;
        EXPECT_LT(places.at(wire.from)[0] + node_width, places.at(wire.to)[0]) << wire.from.id << " " << wire.to.id;
        ++seen;
    }
    EXPECT_EQ(seen, 5);
}

std::string asset_of(const Json& root, const fs::path& file) {
    Diagnostics diagnostics;
    const std::optional<Build> built = test::shared_compiler().build(write_json(root), file, {}, diagnostics);
    EXPECT_EQ(diagnostics.text(), "");
    return built ? write_asset(built->asset) : "";
}

TEST(Transfer, an_effect_in_another_folder_makes_the_same_asset) {
    const fs::path from = test::project_file("examples");
    const fs::path to = test::scratch_folder() / "else where/deep";
    fs::create_directories(to);
    for (const char* name : {"snow", "globe"}) {
        Json root = example(name);
        move_document(root, Catalog(root, from, {}), from, to);
        EXPECT_EQ(asset_of(root, to / "fx"), asset_of(example(name), from / "fx")) << name;
    }
}

TEST(Transfer, a_system_is_pasted_into_another_effect_with_all_that_it_needs) {
    const fs::path from = test::project_file("examples");
    for (const auto& [name, system] : {std::pair("lightning", "ground_ring"), {"globe", ""}}) {
        const Json source = example(name);
        const Catalog types(source, from, {});
        const NodeRef node =
            *system == 0 ? nodes_of(source, Section::Systems).back() : NodeRef{Section::Systems, system};
        const Json copied = copy_nodes(source, types, from, {{node, {500, 300}}});
        Json root =
            literal(json("{'rparticle': 1, 'duration': 2, 'ramps': {'fade': {'keys': [{'t': 0, 'value': 7}]}}}"));
        EXPECT_EQ(paste_nodes(root, types, test::scratch_folder(), copied, {10, 20}), std::set{node});
        EXPECT_EQ(stored_places(root), (Places{{node, {10, 20}}}));
        EXPECT_EQ(flat(root, {"ramps", "fade", "keys", "0", "value"}), "7");
        EXPECT_NE(asset_of(root, test::scratch_folder() / "fx"), "");
    }
}

TEST(Transfer, a_duplicate_shares_what_was_not_selected) {
    Json root = example("firework");
    const size_t count = nodes_of(root).size();
    const NodeRef shell{Section::Emitters, "shell"};
    paste_nodes(root, catalog(), "", copy_nodes(root, catalog(), "", {{stars, {}}, {shell, {}}}), {});
    EXPECT_EQ(nodes_of(root).size(), count + 2);
    EXPECT_EQ(flat(root, {"systems", "stars_2", "emitters"}), json("['shell_2']"));
    EXPECT_EQ(flat(root, {"systems", "stars_2", "fields"}), flat(root, stars.path() / "fields"));
    EXPECT_EQ(flat(root, {"emitters", "shell_2"}), flat(root, shell.path()));
}

/// Makes one edit of any kind at a time.
class Monkey {
public:
    explicit Monkey(uint32_t seed) : random_(seed) {}

    void edit(Json& root) {
        const std::vector<NodeRef> nodes = nodes_of(root);
        if (nodes.empty() || random_() % 8 == 0) {
            const Recipe& recipe = pick(recipes_);
            add_node(root, {recipe.section, recipe.name}, recipe.node);
            return;
        }
        const NodeRef& node = pick(nodes);
        const std::vector<Wire> wires = wires_of(root, catalog());
        const std::string name = fmt::format("n{}\n\"", random_() % 5);
        switch (random_() % 11) {
            case 0: return remove_nodes(root, catalog(), {node});
            case 1: return rename_refusal(root, node, name) ? void() : rename_node(root, catalog(), node, name);
            case 2: return wires.empty() ? void() : disconnect(root, pick(wires));
            case 3: return store_places(root, {{node, {random_() % 900 * 1.0, -40}}});
            case 4: return random_() % 3 == 0 ? remove_note(root, 0) : store_note(root, random_() % 3, {name});
            case 5:
                return static_cast<void>(
                    paste_nodes(root, catalog(), "", copy_nodes(root, catalog(), "", {{node, {}}}), {}));
            case 6: return edit_part(root, node);
            default: return edit_inlet(root, node, nodes);
        }
    }

private:
    template <class Item>
    const Item& pick(const std::vector<Item>& items) {
        return items[random_() % items.size()];
    }

    void edit_part(Json& root, const NodeRef& node) {
        const std::vector<Part> parts = catalog().parts_of(root, node);
        if (parts.empty()) return;
        const Part& part = pick(parts);
        const std::vector<std::string> types = catalog().library().type_names(part.kind);
        if (part.type == nullptr || types.empty()) return;
        switch (random_() % 4) {
            case 0: return change_type(root, catalog(), part, pick(types));
            case 1: return set_enabled(root, part.path, !is_enabled(root, part.path));
            case 2: return part.path.size() > 2 ? remove_part(root, part.path) : void();
            default: return part.path.size() == 2 ? move_item(root, part.path, -1) : void();
        }
    }

    void edit_inlet(Json& root, const NodeRef& node, const std::vector<NodeRef>& nodes) {
        const std::vector<Inlet> inlets = inlets_of(root, catalog(), node);
        if (inlets.empty()) return;
        const Inlet& chosen = random_() % 3 == 0 ? inlets[0] : pick(inlets);
        if (chosen.takes == Inlet::Takes::Value && random_() % 2 == 0) {
            const std::vector forms = {ValueForm::Constant, ValueForm::Random, ValueForm::Ramp, ValueForm::Parameter};
            change_form(root, chosen.path, *chosen.spec, chosen.owner, pick(forms));
            return;
        }
        std::vector<NodeRef> fitting = nodes;
        std::erase_if(fitting, [&](const NodeRef& from) { return refusal(root, from, chosen).has_value(); });
        if (!fitting.empty()) connect(root, pick(fitting), chosen);
    }

    std::mt19937 random_;
    std::vector<Recipe> recipes_ = recipes_of(catalog());
};

const std::string broken = json(R"({'rparticle': 1, 'future': {'kept': [1, 2]}, 'fields': [3], 'editor': 7,
 'emitters': {'odd': {'type': 'quantum', 'spin': {'ramp': 'gone'}}, 'no': null, 'no': 1},
 'systems': {'s': {'emitters': ['odd', 'lost', 4], 'size': {}, 'render': [5, {'texture': 'missing.png'}]}}})");

TEST(History, undoing_random_edits_gives_the_first_file_back_byte_for_byte) {
    for (uint32_t seed = 0; seed < 12; ++seed) {
        const std::array names = {"firework", "lightning", "campfire"};
        std::string first =
            seed % 4 == 3 ? broken
                          : test::load(test::project_file(fmt::format("examples/{}.rparticle", names.at(seed % 4))));
        if (seed >= 8) first = "\xEF\xBB\xBF" + test::replaced(first, "\n", "\r\n");
        Diagnostics ignored;
        Document document = Document::parse(first, "fx", ignored).value_or(Document());
        Monkey monkey(seed);
        std::vector<std::string> states = {first};
        for (int turn = 0; turn < 120; ++turn) {
            Json wanted;
            const bool changed = document.edit("Edit", [&](Json& root) {
                monkey.edit(root);
                wanted = root;
            });
            ASSERT_TRUE(same_value(document.json(), wanted)) << seed << write_json(wanted);
            if (changed) states.push_back(document.bytes());
        }
        EXPECT_GT(states.size(), 50U);
        if (seed % 4 == 3) {
            EXPECT_THAT(document.bytes(), HasSubstr(json("'future': {'kept': [1, 2]}")));
        } else {
            EXPECT_THAT(errors_of(document.json()), testing::Each(HasSubstr("is missing"))) << seed << document.bytes();
        }
        for (size_t state = states.size() - 1; document.undo();) ASSERT_EQ(document.bytes(), states.at(--state));
        EXPECT_EQ(document.bytes(), first);
        while (document.redo()) states.erase(states.begin());
        EXPECT_THAT(states, testing::ElementsAre(document.bytes()));
    }
}

}  // namespace
}  // namespace rparticle::editor
