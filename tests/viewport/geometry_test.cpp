#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "handles/transforms.h"
#include "stage/vectors.h"
#include "support/playing.h"
#include "viewport/overlays.h"

namespace rparticle::test {
namespace {

using namespace editor;
using glm::dvec2;
using glm::dvec3;
using testing::HasSubstr;
using Kind = Grip::Kind;

#define EXPECT_CLOSE(a, b, within) EXPECT_LE(glm::distance(a, b), within)

const dvec2 picture(800, 600);
const Camera oblique{{3, 4, 6}, {0.5F, 1, 0}};
/// A metre is 100 pixels, and the origin is at 400, 300.
const Camera front{{0, 0, 10}, {}, 40, 6};

/// By the matrices that the stage draws with.
dvec2 drawn_at(const Camera& camera, dvec3 point) {
    const CameraMatrices matrices = matrices_of(camera, static_cast<float>(picture.x / picture.y));
    const glm::vec4 clip = matrix_of(matrices.projection) * matrix_of(matrices.view) * glm::vec4(point, 1);
    return (dvec2(clip) / double{clip.w} + 1.0) * picture / 2.0;
}

std::vector<Figure> figures_in(const Json& root, const Catalog& catalog = {}) {
    return figures_of(root, catalog, [](const std::string& name, PropertyType type) {
        return (type == PropertyType::VectorGrid ? outlines::of_grid : outlines::of_model)(scratch_folder() / name);
    });
}

Figure only_figure(const std::string& section, const std::string& members) {
    return figures_in(literal(json("{'" + section + "': {'a': {" + members + "}}}"))).at(0);
}

std::array<dvec3, 2> box_round(const Outline& outline) {
    std::array<dvec3, 2> box = {dvec3(1e9), dvec3(-1e9)};
    for (const Polyline& line : outline) {
        for (const dvec3& point : line) box = {glm::min(box[0], point), glm::max(box[1], point)};
    }
    return box;
}

void expect_box(const Outline& outline, dvec3 least, dvec3 greatest) {
    EXPECT_CLOSE(box_round(outline)[0], least, 1e-6);
    EXPECT_CLOSE(box_round(outline)[1], greatest, 1e-6);
}

Transform dragged(Grip grip, const Camera& camera, const std::vector<dvec3>& through, bool snaps = false) {
    GripDrag drag(grip, {}, Lens(camera, picture), drawn_at(camera, through[0]));
    for (const dvec3& point : through) drag.move_to(drawn_at(camera, point));
    return drag.transform(snaps);
}

/// With all of its nodes selected.
struct Transformed {
    Transformed(const std::string& text, const Transform& transform) : start(literal(json(text))), root(start) {
        report = apply_transform(root, start, catalog, figures_in(start, catalog), transform);
    }

    [[nodiscard]] std::string at(const Path& path) const {
        const Json* value = find(root, path);
        return value == nullptr ? "absent" : write_json_part(*value, "", 0);
    }

    Catalog catalog;
    Json start;
    Json root;
    TransformReport report;
};

TEST(Lens, AgreesWithTheStage) {
    for (const Camera& camera : {oblique, with_projection(oblique, true), Camera{{0, 5, 0}, {}}}) {
        const Lens lens(camera, picture);
        for (const dvec3 point : {dvec3(0), dvec3(1, 2, -1), dvec3(-2, 0.5, 1)}) {
            const dvec2 pixel = drawn_at(camera, point);
            EXPECT_CLOSE(lens.project(point).value_or(dvec2()), pixel, 0.01);
            const Ray ray = lens.ray(pixel);
            EXPECT_CLOSE(glm::cross(point - ray.origin, ray.direction), dvec3(0), 1e-4);
            EXPECT_CLOSE(drawn_at(camera, point + lens.up() * 50.0 * lens.pixel_size(point)), pixel - dvec2(0, 50),
                         0.01);
        }
    }
}

TEST(Lens, CutsOffWhatIsBehindTheEye) {
    const Lens lens({{0, 1, 0}, {0, 1, -1}}, picture);
    EXPECT_FALSE(lens.project({0, 0, 1}));
    EXPECT_FALSE(lens.project({0, 0, 1}, {1, 0, 2}));
    // A line on the ground that passes under the eye leaves by the bottom of the picture.
    const Segment ends = lens.project({0, 0, -1e6}, {0, 0, 5}).value_or(Segment());
    EXPECT_CLOSE(ends[0], dvec2(400, 300), 0.01);
    EXPECT_CLOSE(ends[1], dvec2(400, 632), 0.01);
}

TEST(Navigation, OrbitsPansAndZoomsWithinLimits) {
    const Camera start{{0, 0, 2}, {}};
    EXPECT_CLOSE(exact(orbited(start, {90, 0}).eye), dvec3(-2, 0, 0), 1e-5);
    EXPECT_CLOSE(exact(orbited(start, {0, 30}).eye), dvec3(0, 1, std::sqrt(3)), 1e-5);
    EXPECT_GT(orbited(start, {0, 170}).eye[2], 0);
    EXPECT_CLOSE(exact(orbited({{0, 2, 0}, {}}, {0, -90}).eye), dvec3(0, 0, 2), 1e-5);
    EXPECT_CLOSE(drawn_at(panned(oblique, {0.1, -0.2}), exact(oblique.target)), dvec2(460, 180), 0.01);
    EXPECT_NEAR(view_height(zoomed(front, 0.5)), 3, 1e-5);
    EXPECT_NEAR(view_height(with_projection(front, false)), 6, 1e-5);
    for (const double factor : {1e-30, 1e30}) {
        const Camera camera = zoomed({{1e4F, 0, 1}, {1e4F, 0, 0}}, factor);
        EXPECT_TRUE(camera.eye != camera.target && std::isfinite(camera.eye[2]));
    }
}

TEST(Statistics, KeepWhatOverflowsAndSumTheRest) {
    std::vector<SystemStatus> systems;
    for (uint32_t i = 1; i <= 15; ++i)
        systems.push_back({"s" + std::to_string(i), i, 100 * i, i == 2 ? 7U : 0U, 1024, 0.1});
    std::vector<std::string> rows;
    for (const StatisticsRow& row : statistics_rows(systems, 4))
        rows.push_back(QStringList(row.cells.begin(), row.cells.end()).join('|').toStdString() +
                       (row.overflows ? "!" : ""));
    EXPECT_THAT(rows, testing::ElementsAre("s2|2 / 200|7|1.0 KiB|0.10!", "s14|14 / 1400||1.0 KiB|0.10",
                                           "s15|15 / 1500||1.0 KiB|0.10", "12 more…|89 / 8900||12 KiB|1.20",
                                           "Total|120 / 12.0k|7|15 KiB|1.50!"));
    EXPECT_EQ(statistics_rows(systems, 15).size(), 16U);
}

TEST(Figures, LieWhereTheParticlesAreBorn) {
    const std::unique_ptr<Host> host = best_cpu.make_host();
    save("cube.obj", cube_file());
    for (const std::string shape :
         {"'type': 'box', 'size': [1, 2, 3], 'surface': true", "'type': 'disc', 'radius': 2, 'arc': 130",
          "'type': 'cone', 'radius': 1.5, 'height': 0.5, 'surface': true",
          "'type': 'cylinder', 'height': 3, 'arc': 250, 'surface': true",
          "'type': 'mesh', 'file': 'cube.obj', 'scale': 0.5",
          "'type': 'curve', 'points': [[0, 0, 0], [1, 3, 0], [2, -2, 1], [3, 0, -1]]"}) {
        SCOPED_TRACE(shape);
        const std::string text =
            Sketch{.emitter = shape + ", 'anchor': 'hand', 'position': [1, 2, -1], 'rotation': [20, 50, -70], " +
                              burst(30'000),
                   .top = "'anchors': {'hand': {'position': [0, 1, 2], 'rotation': [-40, 15, 100]}}"};
        Player player(*host, load_effect(*host, text), RP_BACKEND_CPU, 0);
        player.play(0.05);
        const Figure figure = figures_in(literal(text)).at(0);
        Polyline births;
        for (const Vector& position : player.particles(0).positions)
            births.push_back(exact(position) - figure.pose.origin);
        EXPECT_CLOSE(box_round(figure.shape)[0], box_round({births})[0], 0.12);
        EXPECT_CLOSE(box_round(figure.shape)[1], box_round({births})[1], 0.12);
    }
}

TEST(Figures, HaveTheSizesOfTheirProperties) {
    expect_box(only_figure("emitters", "'type': 'Sphere', 'radius': {'min': 1, 'max': 3}").shape, dvec3(-2), dvec3(2));
    expect_box(only_figure("emitters", "'type': 'torus', 'radius': 2").shape, {-2.25, -0.25, -2.25},
               {2.25, 0.25, 2.25});
    expect_box(only_figure("emitters", "'type': 'texture', 'size': [2, 4]").shape, {-1, 0, -2}, {1, 0, 2});
    expect_box(only_figure("colliders", "'type': 'capsule', 'scale': 2").shape, {-1, -2, -1}, {1, 2, 1});
    expect_box(only_figure("colliders", "'type': 'heightfield'").shape, {-5, 0, -5}, {5, 1, 5});
    expect_box(only_figure("fields", "'type': 'kill', 'volume': 'cone', 'volume_size': [2, 3, 4]").shape, {-1, 0, -2},
               {1, 3, 2});
    expect_box(only_figure("fields", "'type': 'radial', 'max_distance': 3").guides, dvec3(-3), dvec3(3));
    expect_box(only_figure("fields", "'type': 'wrap', 'rotation': [0, 45, 0]").shape, dvec3(-5), dvec3(5));
    save("grid.fga", "1,1,1, 0,0,0, 1,2,3, 0,0,1,");
    expect_box(only_figure("fields", "'type': 'vector_field', 'file': 'grid.fga', 'scale': 2").shape, {}, {2, 6, 4});
}

TEST(Figures, PointTheWayAndFollowTheEffect) {
    const Figure jet =
        only_figure("emitters", "'type': 'directional', 'speed': -2, 'direction': [3, 0, 0], 'rotation': [0, 0, 90]");
    EXPECT_CLOSE(glm::normalize(jet.signs.at(0).back()), dvec3(0, -1, 0), 1e-9);
    EXPECT_EQ(jet.origin({1, 2, 3}), dvec3(1, 2, 3));
    const Figure down = only_figure("fields", gravity);
    EXPECT_CLOSE(glm::normalize(down.signs.at(0).back()), dvec3(0, -1, 0), 1e-9);
    EXPECT_EQ(down.origin({1, 2, 3}), dvec3(0));
}

TEST(Figures, TakeAUsersTypeByItsProperties) {
    save("own/blob.glsl",
         json("/* rparticle fragment 1\n{'kind': 'emitter', 'help': 'A blob.', 'properties': {'radius': "
              "{'type': 'float', 'default': 3, 'help': 'How large.'}}}\n*/\n"
              "void shape(Self self, inout Particle p, inout Launch launch) {}\n"));
    const Json root = literal(json("{'emitters': {'a': {'type': 'blob'}, 'b': {'type': 'unknown'}}}"));
    const std::vector<Figure> figures = figures_in(root, Catalog(root, scratch_folder() / "own", {}));
    ASSERT_EQ(figures.size(), 1U);
    expect_box(figures[0].shape, dvec3(-3), dvec3(3));
}

TEST(Figures, SurviveAnyValueInAnyProperty) {
    const Catalog catalog;
    const Lens lens(oblique, picture);
    for (const Section section : {Section::Emitters, Section::Fields, Section::Colliders}) {
        const NodeKind kind = kind_of(section).value_or(NodeKind::Emitter);
        for (const std::string& type : catalog.library().type_names(kind)) {
            for (const char* value :
                 {"null", "-1", "0", "1e300", "\"x\"", "[]", "{}", "[1, 2]", "[[0, 0, 0], [1e300], 2]"}) {
                Json root = Json::object();
                put(root, {key_of(section), "a", "type"}, Json::string(type));
                for (const PropertySpec& spec : catalog.library().find(kind, type)->properties)
                    put(root, {key_of(section), "a", spec.name}, literal(value));
                const std::vector<Figure> figures = figures_in(root, catalog);
                // What takes its place from a terrain has none of its own.
                ASSERT_EQ(figures.size(), catalog.library().find(kind, type)->borrows.empty() ? 1 : 0) << type;
                if (figures.empty()) continue;
                for (const Segment& line : on_screen(figures.at(0), lens, {}, false).lines)
                    ASSERT_LT(glm::length(line[0]) + glm::length(line[1]), 1e4) << type << " " << value;
                for (const Kind grip : {Kind::Free, Kind::Ring, Kind::Grow}) {
                    Json changed = root;
                    apply_transform(changed, root, catalog, figures, {{grip}, {1, 1, 1}, {0, 1, 0}, 30, 2});
                    Diagnostics faults;
                    ASSERT_TRUE(read_json(write_json(changed), "", faults)) << type << " " << value;
                }
            }
        }
    }
}

TEST(Gizmo, KeepsItsSizeAndLeavesOutWhatFacesTheEye) {
    const Figure disc = only_figure("emitters", "'type': 'disc'");
    for (const float distance : {0.1F, 500.0F}) {
        const auto grips = grips_of(HandleMode::Move, disc, Lens({{0, 0, distance}, {}}, picture), {});
        EXPECT_EQ(grips.size(), 4U);
        EXPECT_EQ(grip_at(grips, {400 + gizmo_reach, 300}), (Grip{Kind::Slide, 0}));
        EXPECT_EQ(grip_at(grips, {400, 300 - gizmo_reach}), (Grip{Kind::Slide, 1}));
        EXPECT_EQ(grip_at(grips, {433, 267}), (Grip{Kind::Plane, 2}));
        EXPECT_EQ(grip_at(grips, {400, 300}), Grip{Kind::Free});
        EXPECT_FALSE(grip_at(grips, {410 + gizmo_reach, 300}));
    }
    EXPECT_FALSE(grip_at(grips_of(HandleMode::Scale, disc, Lens(front, picture), {}), {400, 300 - gizmo_reach}));
}

TEST(Gizmo, KeepsWhatWasGrabbedUnderThePointer) {
    for (const Camera& camera : {oblique, with_projection(oblique, true)}) {
        EXPECT_CLOSE(dragged({Kind::Slide, 2}, camera, {{0, 0, 0.5}, {0, 0, -2}}).shift, dvec3(0, 0, -2.5), 1e-4);
        EXPECT_CLOSE(dragged({Kind::Plane, 1}, camera, {{0.2, 0, 0.2}, {1, 0, -2}}).shift, dvec3(0.8, 0, -2.2), 1e-4);
        const dvec3 across = Lens(camera, picture).right() * 1.5;
        EXPECT_CLOSE(dragged({Kind::Free}, camera, {{}, across}).shift, across, 1e-4);
        EXPECT_NEAR(dragged({Kind::Stretch, 0}, camera, {{0.5, 0, 0}, {1.5, 0, 0}}).factor, 3, 1e-4);
        EXPECT_NEAR(dragged({Kind::Ring, 1}, camera, {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}}).degrees, 270,
                    1e-9);
    }
    EXPECT_EQ(dragged({Kind::Ring, 2}, front, {{1, 0, 0}, {1, 0.8, 0}}, true).degrees, 45);
    EXPECT_NEAR(dragged({Kind::Ring, 1}, front, {{}, {gizmo_reach / 100, 0, 0}}).degrees, 57.3, 1e-9);
    // Above the horizon.
    EXPECT_CLOSE(dragged({Kind::Plane, 1}, oblique, {{}, {1, 0, 0}, {0, 9, -20}}).shift, dvec3(1, 0, 0), 1e-4);
}

TEST(Transforms, FindTheAnglesOfAnyRotation) {
    std::mt19937 random(1);
    const auto angle = [&] { return static_cast<double>(random() % 48) * 15 - 360; };
    for (int round = 0; round < 500; ++round) {
        const dvec3 degrees(angle(), angle(), angle());
        glm::dmat4 truth(1);
        for (const int axis : {2, 1, 0}) truth = glm::rotate(truth, glm::radians(degrees[axis]), glm::dmat3(1)[axis]);
        EXPECT_CLOSE(euler_degrees(glm::dmat3(truth), degrees + dvec3(0, 20, -30)), degrees, 1e-5);
    }
}

TEST(Transforms, WorkInTheAnchorsFrame) {
    const std::string text =
        "{'emitters': {'e': {'type': 'omni', 'anchor': 'hand', 'position': [0.123456, 2, 3], "
        "'rotation': [10, 0, 0]}}, 'anchors': {'hand': {'rotation': [0, 90, 0]}}}";
    const Json start = literal(json(text));
    const std::vector<Figure> emitter = {figures_in(start).at(0)};
    Json root = start;
    apply_transform(root, start, {}, emitter, {{Kind::Slide, 0}, {1, 0, 0}});
    apply_transform(root, start, {}, emitter, {.grip = {Kind::Ring, 0}, .turn_axis = {1, 0, 0}, .degrees = 120});
    EXPECT_TRUE(same_value(*find(root, {"emitters", "e", "position"}), literal("[0.123456, 2, 4]")));
    EXPECT_TRUE(same_value(*find(root, {"emitters", "e", "rotation"}), literal("[10, 0, 120]")));

    const Transformed both(text, {{Kind::Slide, 0}, {1, 0, 0}});
    EXPECT_EQ(both.at({"anchors", "hand", "position"}), "[1, 0, 0]");
    EXPECT_EQ(both.at({"emitters", "e", "position"}), "[0.123456, 2, 3]");
    EXPECT_EQ(Transformed("{'anchors': {'a': {}}}", {.grip = {Kind::Ring, 1}, .degrees = 170})
                  .at({"anchors", "a", "rotation"}),
              "[0, 170, 0]");
}

TEST(Transforms, ScaleTheRightProperty) {
    const std::string text =
        "{'emitters': {'can': {'type': 'cylinder'}, 'crate': {'type': 'box', 'size': 2}}, "
        "'colliders': {'rock': {'type': 'mesh'}}, 'fields': {'zone': {'type': 'kill'}}}";
    const Transformed taller(text, {.grip = {Kind::Stretch, 1}, .factor = 1.5});
    EXPECT_EQ(taller.at({"emitters", "can", "height"}), "1.5");
    EXPECT_EQ(taller.at({"emitters", "can", "radius"}), "absent");
    EXPECT_EQ(taller.at({"emitters", "crate", "size"}), "[2, 3, 2]");
    EXPECT_EQ(taller.at({"colliders", "rock", "scale"}), "1.5");
    EXPECT_EQ(taller.at({"fields", "zone", "volume_size"}), "[2, 3, 2]");
    const Transformed larger(text, {.grip = {Kind::Grow}, .factor = 2});
    EXPECT_EQ(larger.at({"emitters", "can", "radius"}), "2");
    EXPECT_EQ(larger.at({"emitters", "crate", "size"}), "4");
}

TEST(Transforms, ChangeOnlyConstants) {
    const std::string text =
        "{'emitters': {'e': {'type': 'disc', 'radius': {'min': 1, 'max': 2}, "
        "'position': [0, {'param': 'lift'}, 0]}}, 'parameters': {'lift': {'default': 1}}}";
    const Transformed grown(text, {.grip = {Kind::Grow}, .factor = 2});
    EXPECT_TRUE(same_value(grown.root, grown.start));
    EXPECT_THAT(grown.report.refusal, HasSubstr("radius of \"e\" is random"));
    const Transformed lifted(text, {{Kind::Slide, 1}, {0, 1, 0}});
    EXPECT_TRUE(same_value(lifted.root, lifted.start));
    EXPECT_THAT(lifted.report.refusal, HasSubstr("position Y of \"e\" follows a parameter"));
    const Transformed aside(text, {{Kind::Slide, 0}, {2, 0, 0}});
    EXPECT_TRUE(
        same_value(*find(aside.root, {"emitters", "e", "position"}), literal(json("[2, {'param': 'lift'}, 0]"))));
    EXPECT_EQ(aside.report.refusal, "");
}

}  // namespace
}  // namespace rparticle::test
