#pragma once

#include <rparticle/rparticle.h>

#include <QImage>
#include <QObject>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>

#include "document/diagnostics.h"
#include "stage/camera.h"

namespace rparticle {

struct Build;
class RecordedTake;
namespace link {
struct Letter;
}

/// What became of one effect that was shown.
struct BuildReport {
    /// As they were given.
    std::string bytes;
    std::filesystem::path file;
    bool succeeded = false;
    std::vector<Diagnostic> diagnostics;
    /// With the generated code. Null after an error, and for a .rpfx file.
    std::shared_ptr<const Build> build;
    /// The other files that it read or looked for.
    std::vector<std::filesystem::path> inputs;
    /// How many shaders were compiled for it: none, if only numbers changed.
    size_t compilations = 0;
};

/// Of the last effect that was built without an error.
struct EffectInfo {
    struct Parameter {
        std::string name;
        rp_parameter_type type = RP_PARAMETER_FLOAT;
        uint32_t components = 1;
        std::array<float, 4> initial{};
        std::array<float, 4> lowest{};
        std::array<float, 4> highest{};
    };

    double step_seconds = 1.0 / 60;
    /// 0 if it has none.
    double duration_seconds = 0;
    bool loops = false;
    std::vector<Parameter> parameters;
    bool has_script = false;
    /// Those that it listens for.
    std::vector<std::string> messages;
};

struct SentMessage {
    double seconds = 0;
    std::string name;

    bool operator==(const SentMessage&) const = default;
};

struct ScriptStatus {
    /// Empty without a script.
    std::string state;
    double seconds = 0;
    /// How often it was cut off going round in a loop.
    uint32_t loops = 0;
};

struct SystemStatus {
    std::string name;
    uint32_t living = 0;
    uint32_t capacity = 0;
    uint32_t dropped = 0;
    /// Of its particles when it is full. A shipping build may store less of each.
    uint64_t bytes = 0;
    /// For one step, averaged over some.
    double milliseconds = 0;
    /// The least and the greatest corner round its particles, with their size; only if bounds are asked for.
    std::optional<std::array<Point, 2>> bounds;
};

struct PreviewFrame {
    QImage image;
    Camera camera;
    double seconds = 0;
    /// Where the effect stands, which is not the origin when it is moving.
    Point effect_position{};
    std::vector<SystemStatus> systems;
    ScriptStatus script;
    /// How many sounds the preview has played so far, or would have with a device.
    uint64_t sounds = 0;
    double draw_milliseconds = 0;
    /// It was drawn coarsely, to keep up. The best picture follows once things have come to rest.
    bool is_draft = false;
};

struct PreviewSettings {
    bool on_gpu = false;
    uint32_t seed = 0;
    double speed = 1;
    /// Playing starts over at the end of the timeline, rather than going on.
    bool loops = true;
    /// The timeline's; by default, what suits the effect.
    std::optional<double> length_seconds;
    /// One of scenery_names().
    std::string background = "night";
    bool shows_grid = true;
    bool shows_colliders = true;
    bool shows_bounds = false;
    /// A heat map of how often each pixel is shaded, on the scale of live/overdraw.h.
    bool shows_overdraw = false;
    /// The effect goes round a circle, to show how it looks on something that moves.
    bool moves = false;
    bool plays_sound = true;
    /// Those that differ from their defaults.
    std::map<std::string, std::array<float, 4>> parameters;
    /// In order. They come again whenever their time does.
    std::vector<SentMessage> messages;
    /// What a game did with the effect. It takes the place of `moves`, and gives the parameters that are not set here.
    std::shared_ptr<const RecordedTake> recorded;
    /// Where the effect stands.
    Point place{};
    Slice slice;
    /// In a scene of several viewers, this one's id, or else 0; and what its effect is known by.
    uint64_t member = 0;
    std::string label;

    bool operator==(const PreviewSettings&) const = default;
};

/// Compiles, plays and draws one effect, on threads of its own. No call waits for them, and signals arrive on the
/// thread that made it. Without Vulkan it still compiles.
class Preview : public QObject {
    Q_OBJECT

public:
    explicit Preview(std::vector<std::filesystem::path> fragment_folders = {}, QObject* parent = nullptr);
    ~Preview() override;

    /// For tests: previews that are made from now on validate their use of Vulkan. It is called on their threads.
    static void validate(std::function<void(const std::string& message)> listener);

    /// Takes the bytes of a .rparticle or .rpfx file; of several that are waiting, only the last is built. If only
    /// numbers differ, the particles live on. Otherwise the last good effect plays until this one has caught up.
    void show(std::string bytes, std::filesystem::path file);
    /// Forgets the effect, its time, its parameters, its messages and its recorded take, as when another is opened.
    void clear();

    [[nodiscard]] const PreviewSettings& settings() const;
    void set_settings(const PreviewSettings& settings);

    /// Nothing is drawn while the size is empty.
    void set_view(const Camera& camera, QSize pixels);
    /// Asks for `framed`, with a camera that sees the effect over the whole timeline.
    void find_framing();

    /// At first it is.
    [[nodiscard]] bool is_playing() const;
    void set_playing(bool playing);
    /// Where it is, or is on its way to.
    [[nodiscard]] double seconds() const;
    [[nodiscard]] double length_seconds() const;
    void seek(double seconds);
    /// To the effect's script, now. The messages that were sent at later times are forgotten.
    void send(const std::string& message);

    /// From and to the other viewers of a scene. One that is for member 0 goes to all, and one that says "left" drops
    /// its member.
    void deliver(link::Letter letter);
    [[nodiscard]] std::vector<link::Letter> take_letters();

    [[nodiscard]] const EffectInfo& effect() const;
    /// Whether it is compiling, or catching up with the time.
    [[nodiscard]] bool is_busy() const;
    /// Why there are no pictures; empty if there are.
    [[nodiscard]] QString fault() const;

Q_SIGNALS:
    void built(const rparticle::BuildReport& report);
    void drawn(const rparticle::PreviewFrame& frame);
    void framed(const rparticle::Camera& camera);
    /// Anything that the functions above return, apart from the time.
    void state_changed();
    void time_changed(double seconds);

private:
    struct State;

    void take_news();

    std::unique_ptr<State> state_;
};

}  // namespace rparticle
