// All that a preview's three threads share. In each direction the latest word replaces the one before, so nothing
// queues up behind a thread that is slow. Only a scene's letters all arrive.
#pragma once

#include <condition_variable>
#include <mutex>

#include "live/program.h"
#include "live/stopwatch.h"
#include "scene/circle.h"

namespace rparticle {

struct BuildOrder {
    uint64_t serial = 0;
    std::string bytes;
    std::filesystem::path file;
};

/// What is wanted of the playing thread. Each count rises to ask for something once.
struct Wishes {
    Playable effect;
    /// The serial of the order that the effect came of; or without one, of the last that is to be forgotten.
    uint64_t effect_serial = 0;
    uint64_t clearings = 0;
    PreviewSettings settings;
    Camera camera;
    QSize pixels{0, 0};
    bool is_playing = true;
    uint64_t seeks = 0;
    double seek_seconds = 0;
    uint64_t framings = 0;
    /// Of anything that may take a while.
    uint64_t demands = 0;
};

struct Built {
    uint64_t serial = 0;
    BuildReport report;
};

/// How the playing thread stands, and which wishes it knew of by then.
struct Progress {
    uint64_t effect_serial = 0;
    uint64_t clearings = 0;
    uint64_t seeks = 0;
    uint64_t demands = 0;
    double seconds = 0;
    bool is_catching_up = false;
    std::string fault;

    bool operator==(const Progress&) const = default;
};

struct News {
    /// The last that succeeded, and a later one that failed.
    std::optional<Built> success;
    Playable effect;
    std::optional<Built> failure;
    std::optional<Progress> progress;
    std::optional<PreviewFrame> frame;
    std::optional<Camera> framing;
};

class Exchange {
public:
    /// `on_news` is called on any thread, and then not again until the news has been taken.
    explicit Exchange(std::function<void()> on_news) : on_news_(std::move(on_news)) {}

    void order(std::optional<BuildOrder> order);
    /// Empty once it is to stop.
    std::optional<BuildOrder> await_order(const std::stop_token& stop);

    void wish(const std::function<void(Wishes&)>& change);
    /// Returns no sooner than `earliest`, and from then on as soon as they have changed, or at `latest`.
    Wishes await_wishes(const std::stop_token& stop, Clock::time_point earliest,
                        std::optional<Clock::time_point> latest);

    void tell(const std::function<void(News&)>& change);
    News take_news();

    /// To the playing thread, which it wakes, and from it.
    void deliver(link::Letter letter);
    std::vector<link::Letter> take_delivered();
    void post(const std::vector<link::Letter>& letters);
    std::vector<link::Letter> take_posted();

private:
    std::function<void()> on_news_;
    std::mutex mutex_;
    std::condition_variable_any ordered_;
    std::condition_variable_any wished_;
    std::optional<BuildOrder> order_;
    Wishes wishes_;
    bool has_wishes_ = true;
    News news_;
    bool has_news_ = false;
    std::vector<link::Letter> delivered_;
    std::vector<link::Letter> posted_;
};

}  // namespace rparticle
