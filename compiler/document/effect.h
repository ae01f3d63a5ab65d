// An effect as it will play: checked, with defaults filled in, and without the nodes that are loose or switched off.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "document/value.h"
#include "document/view.h"
#include "fragments/search.h"

namespace rparticle {

struct Node;

struct Property {
    const PropertySpec* spec = nullptr;
    Location location;
    Value value;
    /// The spec's, unless the value asks to be sampled at birth.
    Sampling sampling = Sampling::Live;
    /// An index into the spec's choices, or 0 or 1 for a bool. For a named anchor, its index; for an id, one more than
    /// the index of what it names. In a script, an id or a message's name has the word of the record that it acts on.
    size_t choice = 0;
    /// An anchor's name, an id, or a path, which is relative to the effect's file and has forward slashes.
    std::string text;
    /// Those of a type that takes only constants; three for each point.
    std::vector<double> numbers;
    std::vector<std::vector<Property>> items;
    /// For an image that is given: one node, whose properties are its settings.
    std::vector<Node> settings;

    [[nodiscard]] bool is(std::string_view chosen) const { return spec->choices.at(choice) == chosen; }
    [[nodiscard]] int integer() const { return static_cast<int>(numbers.at(0)); }
};

/// Unless it is false, or the constant that its word stands for, or else zero. Any choice is on.
bool is_on(const Property& property);

/// For the properties that every node of a kind has.
const Property& find_property(const std::vector<Property>& properties, std::string_view name);
Property& find_property(std::vector<Property>& properties, std::string_view name);

struct Node {
    const NodeType* type = nullptr;
    std::string id;
    /// How messages name it, such as `emitter "jet"`.
    std::string label;
    Location location;
    uint32_t salt = 0;
    std::vector<Property> properties;
    /// An emitter's triggers; a renderer's shading steps, after the collider that it shows if there is one; a state's
    /// actions and transitions; or a transition's conditions.
    std::vector<Node> parts;
    /// The terrain or the water that it borrows from. One at most.
    std::vector<Node> lenders;
    /// Where in the record its memory is, or the switch by which a script runs it; 0 if it has none.
    uint32_t script_word = 0;
    /// An emitter that has been given triggers does not run by itself, even if they are switched off.
    bool is_triggered = false;

    [[nodiscard]] const Property& property(std::string_view name) const { return find_property(properties, name); }
};

struct System {
    Node node;
    std::optional<uint32_t> capacity;
    std::vector<Node> emitters;
    std::vector<Node> fields;
    std::vector<Node> colliders;
    /// Its lights are among these, since they too only act in its steps.
    std::vector<Node> handlers;
    /// One at most.
    std::vector<Node> solvers;
    std::vector<Node> renderers;
    /// In a subeffect: the index of the anchor that stands for the effect.
    std::optional<size_t> home;
    /// It has one particle, which is drawn as a terrain or as water.
    bool is_land = false;

    /// Calls `visit` with each of its nodes but its own.
    void each_node(auto visit) {
        for (auto* nodes : {&emitters, &fields, &colliders, &handlers, &solvers, &renderers})
            std::ranges::for_each(*nodes, visit);
    }
    void each_node(auto visit) const {
        for (auto* nodes : {&emitters, &fields, &colliders, &handlers, &solvers, &renderers})
            std::ranges::for_each(*nodes, visit);
    }
};

/// The way of one kind of event from a system's particles to another system, or back to the same.
struct Link {
    size_t parent = 0;
    size_t child = 0;
    /// The child's emitter that it fires. Without one, it tells children where the parents that they follow are.
    std::optional<size_t> emitter;
    /// It runs in the parent.
    Node trigger;
    bool in_cycle = false;
    /// Whether the children are told which particle their parent is.
    bool sends_id = false;

    /// Its trigger is a handler, and it has no child but the parent itself.
    [[nodiscard]] bool leads_to_game() const { return trigger.type->notifies; }
    /// The same, but the script hears of it in the game's place.
    [[nodiscard]] bool leads_to_script() const { return leads_to_game() && trigger.script_word != 0; }
};

struct Anchor {
    std::string id;
    Numbers position{};
    /// In degrees.
    Numbers rotation{};
    float scale = 1;
};

/// In the order of rpfx::ParameterType.
enum class ParameterType : uint8_t { Float, Int, Bool, Position, Direction, Color };

struct Parameter {
    std::string id;
    ParameterType type = ParameterType::Float;
    int width = 1;
    Numbers initial{};
    Numbers lowest{};
    Numbers highest{};
};

/// An action that makes emitters give birth.
struct Order {
    uint32_t switch_word = 0;
    /// The least time in which it can come round again. It may be infinite.
    double cycle = 0;
    /// The most that it bursts. Without one, it starts them.
    std::optional<double> count;
};

/// A state machine. fragments/include/script.glsl gives the form of its words.
struct Script {
    /// It starts in the first. A transition's "to" has one more than the index of its state for a `choice`.
    std::vector<Node> states;
    /// Stands in for a system, so that the script's values have a particle to refer to.
    Node host;
    /// Its words end the record.
    uint32_t first_word = 0;
    uint32_t words = 0;
    /// The word of each switch, and whether that starts off.
    std::map<uint32_t, bool> switches;
    /// That of each message's ear.
    std::map<std::string, uint32_t> ears;
    /// The indices of those that it sets.
    std::set<uint32_t> parameters;
    std::vector<Order> orders;
};

struct Effect {
    std::string name;
    /// Is added to that of each instance.
    uint32_t seed = 0;
    double step = 1.0 / 60;
    std::optional<double> duration;
    bool loop = false;
    double intro = 0;
    uint32_t prewarm_steps = 0;
    View view;
    std::vector<Anchor> anchors;
    /// Sorted by id.
    std::vector<Parameter> parameters;
    /// In the file's order, which is the order of drawing.
    std::vector<System> systems;
    std::vector<Link> links;
    std::optional<Script> script;
    /// The systems' indices, each parent before its children as far as cycles allow.
    std::vector<size_t> step_order;
    /// Those of its subeffects at any depth, whether or not they could be read.
    std::vector<std::filesystem::path> subeffect_files;
};

inline constexpr int document_version = 1;
inline constexpr const char* default_renderer = "billboard";
inline constexpr size_t max_systems = 256;
inline constexpr size_t max_subeffect_depth = 8;
inline constexpr size_t max_wires = 64;
inline constexpr size_t max_triggers = 16;
inline constexpr size_t max_shading_steps = 16;
inline constexpr size_t max_state_parts = 32;
inline constexpr size_t max_conditions = 8;
inline constexpr size_t max_list_items = 256;
inline constexpr size_t max_ramp_keys = 4096;
inline constexpr size_t max_value_parts = 256;
inline constexpr size_t max_section_entries = 10'000;

/// Where in an instance's record a parameter is, and an anchor's poses. One past the last gives where they end.
uint32_t parameter_word(const Effect& effect, size_t parameter);
uint32_t anchor_word(const Effect& effect, size_t anchor);

/// Reports all the faults that it can find. With errors, the effect holds what was sound.
Effect check_effect(const Json& document, const std::string& file, FragmentSearch& fragments, Diagnostics& diagnostics);

}  // namespace rparticle
