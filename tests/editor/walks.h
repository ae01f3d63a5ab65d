// What the tests share that make whole effects from an empty document, as a new user would.
#pragma once

#include <QAbstractButton>
#include <cmath>

#include "editor/artist.h"
#include "viewport/viewport.h"

namespace rparticle::editor {

using test::click;
using test::middle_of;
using test::press;

class Walks : public Artist {
protected:
    /// With one system, in the middle of the graph's right half.
    void start_with(const QString& system) {
        test::screenshot(*window, "start page");
        click(named("templates").mapToGlobal(QPoint(100, 70)));
        window->preview().set_playing(false);
        test::screenshot(*window, "empty");
        add_node(space(0.58, 0.05), "particles");
        rename("systems/particles", system);
    }

    /// Seeks, and waits for a frame of that time in which the condition holds.
    [[nodiscard]] bool shows_at(double seconds, const std::function<bool()>& condition) {
        window->preview().seek(seconds);
        const PreviewFrame& frame = window->workbench().viewport().frame();
        return test::wait_until(
            [&] { return !window->preview().is_busy() && std::abs(frame.seconds - seconds) < 0.02 && condition(); });
    }

    /// The share of the picture that is bright orange.
    [[nodiscard]] double share_on_fire() const {
        const QImage small = window->workbench().viewport().frame().image.scaled(100, 100);
        int count = 0;
        for (int at = 0; at < small.width() * small.height(); ++at) {
            const QColor color = small.pixelColor(at % 100, at / 100);
            count += color.red() > 200 && color.blue() < 120 ? 1 : 0;
        }
        return count / 1e4;
    }

    [[nodiscard]] uint32_t living(const std::string& system) const {
        const std::vector<SystemStatus>& systems = window->workbench().viewport().frame().systems;
        const auto found = std::ranges::find(systems, system, &SystemStatus::name);
        return found == systems.end() ? 0 : found->living;
    }

    void expect_no_problems() {
        EXPECT_TRUE(wait_for_preview());
        for (const Problem& problem : session().problems()) ADD_FAILURE() << problem.diagnostic.message;
    }
};

}  // namespace rparticle::editor
