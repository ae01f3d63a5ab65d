#include "audience.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QTimer>

namespace rparticle::test {
namespace {

bool handle_events(int milliseconds, const std::function<bool()>& condition) {
    QTimer waking;
    waking.start(20);
    const QDeadlineTimer deadline(milliseconds);
    while (!condition()) {
        if (deadline.hasExpired()) return false;
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return true;
}

class Application : public testing::Environment {
public:
    void SetUp() override { application_.emplace(count_, &argument_); }
    void TearDown() override { application_.reset(); }

private:
    int count_ = 1;
    std::string name_ = "live_tests";
    char* argument_ = name_.data();
    std::optional<QCoreApplication> application_;
};

[[maybe_unused]] const testing::Environment* const application = testing::AddGlobalTestEnvironment(new Application);

}  // namespace

bool handle_events_until(const std::function<bool()>& condition) {
    return handle_events(120'000, condition);
}

void handle_events_for(int milliseconds) {
    handle_events(milliseconds, [] { return false; });
}

void Audience::SetUp() {
    Preview::validate([this](const std::string& message) {
        const std::scoped_lock lock(mutex_);
        complaints_.push_back(message);
    });
    preview = std::make_unique<Preview>();
    QObject::connect(preview.get(), &Preview::drawn, [this](const PreviewFrame& frame) { frames.push_back(frame); });
    QObject::connect(preview.get(), &Preview::built, [this](const BuildReport& report) { reports.push_back(report); });
    preview->set_playing(false);
    preview->set_settings({.shows_grid = false});
    preview->set_view(camera, {side, side});
}

void Audience::TearDown() {
    preview.reset();
    Preview::validate(nullptr);
    EXPECT_THAT(complaints_, testing::IsEmpty());
}

const PreviewFrame& Audience::settle() {
    const auto is_done = [&] {
        const bool has_picture = !frames.empty() && (preview->is_playing() || !frames.back().is_draft);
        return !preview->is_busy() && (has_picture || !preview->fault().isEmpty());
    };
    if (!handle_events_until(is_done)) throw std::runtime_error("the preview never came to rest");
    if (!preview->fault().isEmpty()) throw std::runtime_error(preview->fault().toStdString());
    return frames.back();
}

const PreviewFrame& Audience::show(const std::string& bytes, const std::string& name) {
    preview->show(bytes, scratch_folder() / name);
    return settle();
}

const PreviewFrame& Audience::seek(double seconds) {
    preview->seek(seconds);
    return settle();
}

const PreviewFrame& Audience::change(const std::function<void(PreviewSettings&)>& edit) {
    PreviewSettings settings = preview->settings();
    edit(settings);
    preview->set_settings(settings);
    return settle();
}

bool Audience::play_to(double seconds) {
    preview->set_playing(true);
    return handle_events_until([&] { return !frames.empty() && frames.back().seconds >= seconds; });
}

QColor Audience::color_at(const PreviewFrame& frame, double x, double y) {
    return frame.image.pixelColor(static_cast<int>(side / 2.0 + x * pixels_per_metre),
                                  static_cast<int>(side / 2.0 - y * pixels_per_metre));
}

}  // namespace rparticle::test
