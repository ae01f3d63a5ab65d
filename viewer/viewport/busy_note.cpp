#include "viewport/busy_note.h"

#include <QWidget>

namespace rparticle {
namespace {

constexpr int noticeable_ms = 300;
constexpr double jump_seconds = 0.5;

}  // namespace

BusyNote::BusyNote(const Preview& preview, QWidget& shown_in) : QObject(&shown_in), preview_(preview) {
    patience_.setSingleShot(true);
    patience_.setTimerType(Qt::PreciseTimer);
    connect(&patience_, &QTimer::timeout, &shown_in, qOverload<>(&QWidget::update));
    connect(&preview, &Preview::state_changed, this, &BusyNote::follow_state);
    connect(&preview, &Preview::built, this, [this] { is_catching_up_ = true; });
    connect(&preview, &Preview::time_changed, this, [this](double seconds) {
        const bool jumps =
            std::abs(seconds - std::exchange(seconds_, seconds)) > jump_seconds || !preview_.is_playing();
        // Getting to the start takes no time.
        if (jumps && preview_.is_busy()) is_catching_up_ = seconds > 0;
    });
    settings_ = preview.settings();
    follow_state();
}

void BusyNote::follow_state() {
    if (std::exchange(settings_, preview_.settings()) != preview_.settings()) is_catching_up_ = true;
    if (preview_.is_busy() && !is_busy_) patience_.start(noticeable_ms);
    is_busy_ = preview_.is_busy();
    is_catching_up_ = is_catching_up_ && is_busy_;
}

QString BusyNote::text() const {
    if (!is_busy_ || patience_.remainingTime() > 0) return {};
    return is_catching_up_ ? "Catching up…" : "Compiling…";
}

}  // namespace rparticle
