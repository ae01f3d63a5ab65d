#include <QApplication>
#include <cstdio>
#include <cstdlib>

#include "app/viewer_window.h"
#include "controls/theme.h"

namespace {

namespace fs = std::filesystem;

constexpr int exit_failure = 1;
constexpr int exit_wrong_call = 2;

constexpr const char* help =
    R"(Plays a .rparticle or .rpfx file, or browses a folder of them, and reloads what changes on disk.
Usage: rparticle-viewer [FILE or FOLDER] [-I FOLDER]...

Options:
  -h,--help              Print this help message and exit
  --version              Display program version information and exit
  -I,--fragments FOLDER  A folder with fragments of your own; repeatable
)";

struct Call {
    std::optional<fs::path> input;
    std::vector<fs::path> fragment_folders;
    /// Printed in place of opening a window.
    std::string answer;
};

struct WrongCall : std::runtime_error {
    explicit WrongCall(const std::string& what)
        : std::runtime_error(what + "\nRun with --help for more information.") {}
};

fs::path fragment_folder(const std::string& name) {
    if (!fs::is_directory(name)) throw WrongCall("--fragments: there is no folder " + rparticle::in_quotes(name));
    return fs::absolute(name);
}

Call read_call(const std::vector<std::string>& words) {
    Call call;
    bool takes_options = true;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (!takes_options || !word->starts_with('-')) {
            if (call.input)
                throw WrongCall("it takes one file or folder, and " + rparticle::in_quotes(*word) + " is a second");
            call.input = *word;
        } else if (*word == "--") {
            takes_options = false;
        } else if (*word == "-h" || *word == "--help") {
            return {.answer = help};
        } else if (*word == "--version") {
            return {.answer = "rparticle-viewer " RPARTICLE_VERSION "\n"};
        } else if (*word == "-I" || *word == "--fragments") {
            if (word + 1 == words.end()) throw WrongCall(*word + " needs a folder");
            call.fragment_folders.push_back(fragment_folder(*++word));
        } else if (word->starts_with("-I")) {
            call.fragment_folders.push_back(fragment_folder(word->substr(2)));
        } else if (word->starts_with("--fragments=")) {
            call.fragment_folders.push_back(fragment_folder(word->substr(word->find('=') + 1)));
        } else {
            throw WrongCall("there is no option " + rparticle::in_quotes(*word));
        }
    }
    return call;
}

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
    const Call call = read_call({argv + 1, argv + argc});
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
    if (call.input) window.open(*call.input);
    window.show();
    return QApplication::exec();
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "rparticle-viewer: error: %s\n", error.what());
        return dynamic_cast<const WrongCall*>(&error) != nullptr ? exit_wrong_call : exit_failure;
    }
}
