// The tables of rigs and chains.
#include <glm/gtc/quaternion.hpp>

#include "resources/bodies.h"

namespace rparticle {
namespace {

using glm::dquat;
using glm::dvec3;

/// These two are in the order of rig.glsl, and of the choices in jointed.glsl.
enum Shape : uint8_t { Box, Sphere, Capsule };
enum JointKind : uint8_t { Ball, Hinge, Fixed };

constexpr size_t header_words = 5;
constexpr size_t piece_words = 21;
constexpr size_t joint_words = 20;
constexpr double endless = 1e18;

struct Piece {
    uint32_t shape = Box;
    bool is_pinned = false;
    double mass = 1;
    dvec3 size{};
    dvec3 position{};
    dquat turn{1, 0, 0, 0};
    glm::dvec4 color{1};
};

/// In the emitter's frame, and in degrees.
struct Joint {
    size_t kind = Ball;
    size_t piece = 0;
    size_t other = 0;
    dvec3 position{};
    dvec3 axis{0, 1, 0};
    double min_angle = -180;
    double max_angle = 180;
    double swing = 180;
    double friction = 0;
    double break_load = endless;
    double break_torque = endless;
};

void add_turn(Table& table, const dquat& turn) {
    for (const double number : {turn.x, turn.y, turn.z, turn.w}) add_float(table, number);
}

void add_joint(Table& table, const Joint& joint, const Piece& piece, const Piece& other) {
    const dvec3 axis = normalize(joint.axis);
    const dvec3 side = normalize(cross(axis, std::abs(axis.x) < 0.6 ? dvec3(1, 0, 0) : dvec3(0, 1, 0)));
    const dquat frame = quat_cast(glm::dmat3(axis, side, cross(axis, side)));
    const auto limit = [](double degrees) { return degrees < 180 ? glm::radians(degrees) : 1e9; };
    const double middle = joint.kind == Fixed ? 0 : glm::radians(joint.min_angle + joint.max_angle) / 2;
    table.push_back(static_cast<uint32_t>(joint.other));
    for (const Piece* end : {&piece, &other})
        add_vector(table, conjugate(end->turn) * (joint.position - end->position));
    add_turn(table, conjugate(piece.turn) * frame);
    add_turn(table, conjugate(other.turn) * frame * angleAxis(middle, dvec3(1, 0, 0)));
    for (const double number : {limit((joint.max_angle - joint.min_angle) / 2), limit(joint.swing), joint.friction,
                                joint.break_load, joint.break_torque})
        add_float(table, number);
}

Table write_table(const std::vector<Piece>& pieces, std::vector<Joint> joints) {
    const auto key = [](const Joint& joint) { return std::pair(joint.piece, joint.kind); };
    std::ranges::stable_sort(joints, {}, key);
    Table table = {static_cast<uint32_t>(pieces.size()), 0, 0, 0,
                   std::ranges::any_of(pieces, &Piece::is_pinned) ? 1U : 0U};
    for (size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        table.insert(table.end(), {piece.shape, piece.is_pinned ? 1U : 0U});
        add_float(table, piece.mass);
        add_vector(table, piece.size);
        add_vector(table, piece.position);
        add_turn(table, piece.turn);
        for (int channel = 0; channel < 4; ++channel) add_float(table, piece.color[channel]);
        for (size_t kind = Ball; kind <= Fixed + 1; ++kind) {
            const size_t earlier = std::ranges::lower_bound(joints, std::pair(index, kind), {}, key) - joints.begin();
            table.push_back(static_cast<uint32_t>(header_words + pieces.size() * piece_words + earlier * joint_words));
        }
    }
    for (const Joint& joint : joints) add_joint(table, joint, pieces[joint.piece], pieces[joint.other]);
    return table;
}

}  // namespace

Table bake_rig(const Node& emitter) {
    std::vector<Piece> pieces;
    for (const std::vector<Property>& item : emitter.property("pieces").items) {
        const auto value = [&](const char* name) { return constant_of(find_property(item, name)); };
        pieces.push_back({static_cast<uint32_t>(find_property(item, "shape").choice),
                          find_property(item, "pinned").choice != 0, value("mass").x, value("size"), value("position"),
                          dquat(radians(dvec3(value("rotation")))), value("color")});
    }
    std::vector<Joint> joints;
    for (const std::vector<Property>& item : emitter.property("joints").items) {
        const auto value = [&](const char* name) { return constant_of(find_property(item, name)); };
        const auto choice = [&](const char* name) { return find_property(item, name).choice; };
        // Its fault has been reported.
        if (choice("piece") == 0 || choice("to") == 0) continue;
        joints.push_back({choice("kind"), choice("piece") - 1, choice("to") - 1, value("position"), value("axis"),
                          value("min_angle").x, value("max_angle").x, value("swing").x, value("friction").x,
                          value("break_load").x, value("break_torque").x});
    }
    return write_table(pieces, joints);
}

Table bake_chain(const Node& emitter) {
    const auto value = [&](const char* name) { return constant_of(emitter.property(name)).x; };
    const int links = emitter.property("links").integer();
    const double link = value("span") / links;
    const double width = value("width");
    std::vector<Piece> pieces = {{.shape = Capsule, .is_pinned = true, .size = dvec3(1.5 * width)}};
    std::vector<Joint> joints;
    for (int i = 0; i < links; ++i) {
        joints.push_back({.piece = pieces.size(),
                          .other = pieces.size() - 1,
                          .position = {0, i * link, 0},
                          .swing = i == 0 ? 180 : value("swing")});
        pieces.push_back({.shape = Capsule,
                          .mass = value("mass") / links,
                          .size = {width, link + width, width},
                          .position = {0, (i + 0.5) * link, 0}});
    }
    return write_table(pieces, joints);
}

}  // namespace rparticle
