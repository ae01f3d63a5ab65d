#include <CLI/CLI.hpp>
#include <QApplication>
#include <QTimer>
#include <iostream>

#include "app/window.h"
#include "controls/theme.h"

namespace {

bool has_display() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

int run(int argc, char** argv) {
    CLI::App command("Edits a particle effect.", "rparticle-editor");
    std::string file;
    std::vector<std::string> folders;
    std::string example;
    command.set_version_flag("--version", "rparticle-editor " RPARTICLE_VERSION);
    CLI::Option* input = command.add_option("FILE", file, "A .rparticle file; without one, it starts at the templates");
    command.add_option("--template", example, "Starts from one of the templates, such as campfire")
        ->excludes(input)
        ->type_name("NAME");
    command.add_option("-I", folders, "Another folder to find fragments in")
        ->allow_extra_args(false)
        ->type_name("FOLDER");
    try {
        command.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return command.exit(error) == 0 ? 0 : 2;
    }
    if (!file.empty() && !std::filesystem::exists(file))
        throw std::runtime_error("there is no file " + rparticle::in_quotes(file));
    if (!has_display()) throw std::runtime_error("there is no display. Without one, rparticle render draws an effect");

    int count = 1;
    const QApplication application(count, argv);
    QApplication::setOrganizationName("rparticle");
    QApplication::setApplicationName("rparticle-editor");
    rparticle::theme::apply();
    std::vector<std::filesystem::path> fragments(folders.size());
    std::ranges::transform(folders, fragments.begin(),
                           [](const std::string& folder) { return std::filesystem::absolute(folder); });
    rparticle::editor::Window window(fragments);
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (!example.empty()) window.start_from(rparticle::editor::templates_folder() / (example + ".rparticle"));
        if (!file.empty()) window.open(file);
    });
    return QApplication::exec();
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "rparticle-editor: error: " << error.what() << '\n';
        return 1;
    }
}
