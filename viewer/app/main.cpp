#include <QApplication>
#include <cstdio>
#include <cstdlib>

#include "app/call.h"
#include "app/viewer_window.h"
#include "controls/theme.h"

namespace {

namespace fs = std::filesystem;

constexpr int exit_failure = 1;
constexpr int exit_wrong_call = 2;

/// Qt aborts if it finds no display, with advice to reinstall.
void report_start_up(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    static QString first_warning;
    if (type == QtWarningMsg && first_warning.isEmpty()) first_warning = message.trimmed();
    if (type != QtFatalMsg) return;
    std::fprintf(stderr,
                 "rparticle-viewer: error: there is no display to open a window on (%s). Without one, "
                 "`rparticle render` draws an effect to a file.\n",
                 qPrintable(first_warning));
    std::_Exit(exit_failure);
}

int run(int argc, char** argv) {
    const rparticle::ViewerCall call = rparticle::read_call({argv + 1, argv + argc});
    if (!call.answer.empty()) return std::fputs(call.answer.c_str(), stdout) < 0 ? exit_failure : 0;
    if (call.input && !fs::exists(*call.input))
        throw std::runtime_error("there is no file or folder \"" + call.input->string() + "\"");

    // Qt would take some file names for options of its own.
    int name_only = 1;
    qInstallMessageHandler(report_start_up);
    const QApplication application(name_only, argv);
    qInstallMessageHandler(nullptr);
    QApplication::setOrganizationName("rparticle");
    QApplication::setApplicationName("rparticle-viewer");
    QApplication::setApplicationVersion(RPARTICLE_VERSION);
    rparticle::theme::apply();

    rparticle::ViewerWindow window(call.fragment_folders);
    QObject::connect(&window, &rparticle::ViewerWindow::said, [](const QString& sentence) {
        std::fprintf(stderr, "rparticle-viewer: %s\n", qUtf8Printable(sentence));
    });
    rparticle::PreviewSettings settings = window.preview().settings();
    settings.place = call.place;
    window.preview().set_settings(settings);
    if (call.slice) window.show_only(*call.slice);
    if (call.listening || call.joined) window.go_on_link(call.listening, call.joined);
    if (call.input) window.open(*call.input);
    if (call.window) {
        window.setWindowState(Qt::WindowNoState);
        window.setWindowFlag(Qt::FramelessWindowHint, call.slice.has_value());
        window.setGeometry(*call.window);
    }
    call.slice && !call.window ? window.showFullScreen() : window.show();
    return QApplication::exec();
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::invalid_argument& error) {
        std::fprintf(stderr, "rparticle-viewer: error: %s\nRun with --help for more information.\n", error.what());
        return exit_wrong_call;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "rparticle-viewer: error: %s\n", error.what());
        return exit_failure;
    }
}
