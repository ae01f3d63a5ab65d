// Paints terrains of 131,072 triangles in the editor, with a hand that keeps to the clock, and sees how the rest keeps
// up.
#include <fmt/core.h>

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QLoggingCategory>
#include <QMouseEvent>
#include <QThread>
#include <numbers>

#include "app/workbench.h"
#include "controls/theme.h"
#include "document/files.h"
#include "timing.h"
#include "viewport/viewport.h"

namespace rparticle::editor {
namespace {

constexpr double move_milliseconds = 1000.0 / 60;
/// Long enough for the preview to find the quality that it can keep up.
constexpr double warm_milliseconds = 6000;
constexpr double stroke_milliseconds = 5000;

constexpr const char* bare_terrain =
    R"({"rparticle": 1, "view": {"eye": [0, 14, 24], "target": [0, 0, 0], "background": "day"}, "terrains": {"t": {}}})";

class Studio {
public:
    Studio(const std::string& text, const std::filesystem::path& file) {
        clock_.start();
        bench_.resize(1920, 1080);
        bench_.show();
        bench_.reset_layout();
        Document document;
        document.edit("", [&](Json& root) { root = literal(text); });
        session_.open(std::move(document), file);
        while (preview_.is_busy() || bench_.viewport().frame().image.isNull()) {
            if (!preview_.fault().isEmpty()) throw std::runtime_error(preview_.fault().toStdString());
            wait_until(now() + 10);
        }
        wait_until(now() + warm_milliseconds);
        for (const NodeRef& node : nodes_of(session_.json())) {
            if (node.section == Section::Terrains) session_.reveal(node.path());
        }
        bench_.findChild<QAction*>("brush raise")->trigger();
    }

    void paint(const std::string& name, bool is_playing) {
        preview_.set_playing(is_playing);
        const QObject listener;
        QObject::connect(&session_, &Session::changed, &listener, [this] { dabbed_[session_.preview_text()] = now(); });
        QObject::connect(&preview_, &Preview::built, &listener,
                         [this](const BuildReport& report) { built_ = report.bytes; });
        QObject::connect(&preview_, &Preview::drawn, &listener, [this] { take_picture(); });
        std::vector<double> moves;
        const double start = now();
        send(QEvent::MouseButtonPress, 0);
        for (int move = 0; move * move_milliseconds < stroke_milliseconds; ++move) {
            const double due = start + move * move_milliseconds;
            wait_until(due);
            moves.push_back(bench::nanoseconds_of([&] { send(QEvent::MouseMove, due - start); }, bench::Clock::Wall));
        }
        if (delays_.empty()) throw std::runtime_error("no paint was seen in " + name);
        const double seconds = (now() - start) / 1000;
        fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.0f} | {:.0f} |\n", name, is_playing ? "playing" : "paused",
                   bench::summarise(moves).median / 1e6, static_cast<double>(gaps_.size()) / seconds,
                   bench::summarise(gaps_).most, bench::summarise(delays_).median);
        std::fflush(stdout);
        send(QEvent::MouseButtonRelease, stroke_milliseconds);
    }

private:
    [[nodiscard]] double now() const { return static_cast<double>(clock_.nsecsElapsed()) / 1e6; }

    void wait_until(double time) const {
        for (QApplication::processEvents(); now() < time; QApplication::processEvents()) QThread::usleep(500);
    }

    /// The hand goes round the lower half of the picture once a second.
    void send(QEvent::Type type, double milliseconds) const {
        QWidget& picture = bench_.viewport().picture();
        const double angle = 2 * std::numbers::pi * milliseconds / 1000;
        const QPointF point(picture.width() * (0.5 + 0.25 * std::cos(angle)),
                            picture.height() * (hand_height + 0.04 * std::sin(angle)));
        QMouseEvent event(type, point, picture.mapToGlobal(point),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
        QApplication::sendEvent(&picture, &event);
        picture.repaint();
    }

    /// A picture may have been begun before the last build was done, but not before the picture ahead of it.
    void take_picture() {
        if (last_picture_ > 0) gaps_.push_back(now() - last_picture_);
        last_picture_ = now();
        if (const auto shown = dabbed_.extract(std::exchange(built_earlier_, built_)))
            delays_.push_back(now() - shown.mapped());
    }

    static constexpr double hand_height = 0.56;

    Session session_;
    Preview preview_;
    Workbench bench_{session_, preview_};
    QElapsedTimer clock_;
    /// When each text of the effect came about.
    std::map<std::string, double> dabbed_;
    std::string built_;
    std::string built_earlier_;
    double last_picture_ = 0;
    std::vector<double> gaps_;
    std::vector<double> delays_;
};

std::string text_of(const std::filesystem::path& file) {
    std::string problem;
    const std::optional<std::string> text = read_file(file, max_document_bytes, problem);
    if (!text) throw std::runtime_error(problem);
    return *text;
}

void time_painting() {
    fmt::print(
        "| Effect | While | A move of the mouse, ms | Pictures a second | Longest gap, ms | Dab to picture, ms |\n");
    fmt::print("| --- | --- | --- | --- | --- | --- |\n");
    for (const std::string name : {"a bare terrain", "flock", "shoreline"}) {
        const std::filesystem::path file = std::filesystem::path(RPARTICLE_EXAMPLES) / (name + ".rparticle");
        const std::string text = name == "a bare terrain" ? bare_terrain : text_of(file);
        for (const bool is_playing : {true, false}) Studio(text, file).paint(name, is_playing);
    }
}

}  // namespace
}  // namespace rparticle::editor

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // That platform warns of all that it cannot do with a window.
    QLoggingCategory::setFilterRules("default.warning=false");
    const QApplication application(argc, argv);
    rparticle::theme::apply();
    try {
        rparticle::editor::time_painting();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
