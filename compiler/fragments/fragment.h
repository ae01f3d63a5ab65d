// A fragment: GLSL under a header that says what it adds to the graph. See docs/fragments.md.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "document/json.h"
#include "fragments/scoping.h"

namespace rparticle {

enum class NodeKind : uint8_t {
    System,
    Emitter,
    Field,
    Collider,
    Handler,
    Renderer,
    Shading,
    Trigger,
    Image,
    Subeffect,
    Solver,
    State,
    Transition,
    Condition,
    Action
};

/// The kinds that have a section of the file, and are wired to systems by id.
inline constexpr std::array wired_kinds = {NodeKind::Emitter, NodeKind::Field, NodeKind::Collider, NodeKind::Handler};
/// The kinds that have types.
inline constexpr std::array typed_kinds = {NodeKind::Emitter, NodeKind::Field,     NodeKind::Collider,
                                           NodeKind::Handler, NodeKind::Solver,    NodeKind::Renderer,
                                           NodeKind::Shading, NodeKind::Condition, NodeKind::Action};

enum class PropertyType : uint8_t {
    Float,
    Vector,
    Direction,
    Color,
    Size,
    Area,
    Choice,
    Image,
    Cube,
    List,
    Bool,
    Anchor,
    Id,
    Name,
    Effect,
    Sound,
    Integer,
    // Those from here on are baked to shared tables.
    Noise,
    Numbers,
    Points,
    Curve,
    // And those from here on, from files.
    DensityMap,
    HeightMap,
    ColorMap,
    MeshSurface,
    MeshTree,
    VectorGrid,
    Model,
};

inline bool is_baked(PropertyType type) {
    return type >= PropertyType::Noise;
}
inline bool is_texture(PropertyType type) {
    return type == PropertyType::Image || type == PropertyType::Cube;
}
inline bool is_path(PropertyType type) {
    return type >= PropertyType::DensityMap || is_texture(type) || type == PropertyType::Effect ||
           type == PropertyType::Sound;
}

/// When a property's value is worked out, and so what its random numbers hang on.
enum class Sampling : uint8_t {
    Live,      ///< whenever it is used, for one particle
    Birth,     ///< once for each particle
    Instance,  ///< each step, with one draw for the whole instance
    Step,      ///< each step, with a new draw
};

/// What the game supplies to a node.
enum class GameInput : uint8_t { None, Shapes, Depth, Mesh };

/// What an emitter makes at each birth, if that is more than a particle. It selects the baker of its table.
enum class Body : uint8_t { None, Rope, Sheet, Lattice, Mesh, Rig, Chain };

/// What a renderer is that has a section of the file to itself.
enum class Landform : uint8_t { None, Terrain, Water };

const std::string& kind_name(NodeKind kind);
/// "emitters", "fields" and so on.
std::string section_name(NodeKind kind);

/// Whether one number will do for a value of the type.
inline bool takes_one_number(PropertyType type) {
    return type == PropertyType::Float || type == PropertyType::Size || type == PropertyType::Area;
}

/// How many numbers a value of the type has; 0 if it is not made of numbers.
int value_width(PropertyType type);

struct PropertySpec {
    std::string name;
    PropertyType type = PropertyType::Float;
    Sampling sampling = Sampling::Live;
    std::string unit;
    std::string help;
    Json default_value;
    /// The fragment that `default_value` is in.
    std::string file;
    double lowest = -std::numeric_limits<double>::infinity();
    double highest = std::numeric_limits<double>::infinity();
    std::vector<std::string> choices;
    /// Words that stand for numbers, which may lie outside the range.
    std::vector<std::pair<std::string, double>> words;
    /// The properties of each item of a list.
    std::vector<PropertySpec> item;
    /// For an integer: it shapes the shaders, so it is a constant in a preview too.
    bool is_fixed = false;
    /// It goes into the table of its node's body or land, so it takes only constants. So do the items of such a list.
    bool is_constant = false;
    /// A macro that the system's shaders get if this is_on(). A choice adds its own name to it.
    std::string enables;
    /// For a value: its ramps run over the level of a gradient map.
    bool is_over_level = false;
    /// For an image: that there must be one, and other defaults for its settings.
    bool needs_image = false;
    Json settings;

    [[nodiscard]] bool is_required() const {
        if (type == PropertyType::Image) return needs_image;
        return default_value.is(Json::Kind::Null) && type != PropertyType::List;
    }
};

enum class AttributeType : uint8_t { Float, Vec2, Vec3, Vec4, Uint, Position, Tick };

struct AttributeSpec {
    std::string name;
    AttributeType type = AttributeType::Float;
    std::string help;

    [[nodiscard]] uint32_t components() const;
    [[nodiscard]] bool is_integer() const { return type == AttributeType::Uint || type == AttributeType::Tick; }
    [[nodiscard]] std::string glsl_type() const;
};

/// A fragment, or a file that one includes.
struct GlslFile {
    std::string file;
    /// The whole file. A fragment's header is a GLSL comment.
    std::string text;
    /// Users' code is checked, and its loops and indices are guarded.
    bool is_built_in = false;
};

struct IncludeLine {
    std::string name;
    uint32_t line = 0;
};

std::vector<IncludeLine> include_lines(std::string_view glsl);

struct Fragment : GlslFile {
    /// What it defines at its top level, and every word in it.
    Names defined;
    Names mentioned;
    /// Absent in a part that several kinds share.
    std::optional<NodeKind> kind;
    std::string help;
    std::vector<std::string> uses;
    /// Functions that it calls, and that a type which is built on it must define.
    std::vector<std::string> needs;
    std::vector<PropertySpec> properties;
    /// Other defaults for properties that the kind declares, as an object.
    Json defaults;
    GameInput game_input = GameInput::None;
    Body body = Body::None;
    Landform land = Landform::None;
    /// The properties that it takes from the terrain or the water that it names, in place of any of its own.
    std::vector<std::string> borrows;
    /// For a condition or an action: the words of the script that are its own.
    uint32_t memory = 0;
    /// Only built-in fragments can use such a part. With a kind, it is a type that no "type" can name.
    bool is_internal = false;
    /// The type of the solver that it needs, or that it is or can stand in for.
    std::string solver;
    /// Macros that the system's shaders get.
    std::vector<std::string> enables;
    /// For a solver: the hooks that are each a pass, once in a step and then in every substep.
    std::vector<std::string> stages;
    std::vector<std::string> substep;
    std::vector<AttributeSpec> attributes;
    /// How many a renderer makes of each particle, or a collider of itself; see vertex_count.h.
    Json vertices;
    /// For a renderer: it joins particles with the same own_strip; it draws nothing, and own_light is a light.
    bool strips = false;
    bool lights = false;
    bool notifies = false;
    /// For a renderer: its triangles can cover each other.
    bool solid = false;
    /// For a collider: a particle that has bounced off it cannot meet it again in that step.
    bool flat = false;
};

bool claims_to_be_fragment(std::string_view bytes);

std::optional<Fragment> read_fragment(const std::string& file, std::string_view bytes, Diagnostics& diagnostics);

}  // namespace rparticle
