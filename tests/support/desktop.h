// Driving widgets as a user does: on an X server of the tests' own, with its pointer and its keyboard.
#pragma once

#include <gtest/gtest.h>

#include <QCoreApplication>
#include <QSettings>
#include <QWidget>
#include <functional>

#include "controls/theme.h"
#include "live/preview.h"

namespace rparticle::test {

/// Starts Xvfb and the application, the first time. Settings and data go to the scratch folder, also those of programs
/// that are started afterwards.
void start_desktop();

/// The programs' look, settings that last for one test, and previews whose use of Vulkan is validated.
class OnDesktop : public testing::Test {
protected:
    static void SetUpTestSuite() {
        start_desktop();
        QCoreApplication::setOrganizationName("rparticle");
        [[maybe_unused]] static const bool is_themed = (theme::apply(), true);
        Preview::validate([](const std::string& message) { ADD_FAILURE() << message; });
    }

    ~OnDesktop() override { QSettings().clear(); }
};

/// Shows a window at the top left of the 1920x1080 screen, and gives it the keyboard.
void show_window(QWidget& window, QSize size = {1366, 768});

/// Handles events until the condition holds. False if it does not within a time that only a hang would take.
[[nodiscard]] bool wait_until(const std::function<bool()>& condition);
/// Handles the events that are on their way.
void settle();

/// Runs xdotool, and waits until what it did has arrived. It may open a dialog that blocks; see on_dialog().
void xdotool(const QStringList& arguments);

/// Points are on the screen.
QPoint middle_of(const QWidget& widget);
void move_to(QPoint point);
void click(QPoint point, int button = 1);
void double_click(QPoint point);
/// `midway` runs while the button is still down at `to`.
void drag(QPoint from, QPoint to, int button = 1, const std::function<void()>& midway = {});
/// Such as "ctrl+z" or "Return".
void press(const QString& keys);
void type(const QString& text);
void holding(const QString& key, const std::function<void()>& act);

/// Has `act` run once the next modal dialog or menu is open and has the keyboard.
void on_dialog(const std::function<void(QWidget& dialog)>& act);

/// If RPARTICLE_SCREENSHOTS names a folder, saves a picture of the window there, with its menus and dialogs.
void screenshot(const QWidget& window, const QString& name);

}  // namespace rparticle::test
