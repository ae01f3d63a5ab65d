#include "app/call.h"

#include <QRegularExpression>
#include <functional>
#include <map>

#include "document/diagnostics.h"

namespace rparticle {
namespace {

constexpr const char* help =
    R"(Plays a .rparticle or .rpfx file, or browses a folder of them, and reloads what changes on disk.
Usage: rparticle-viewer [FILE or FOLDER] [OPTIONS]

Options:
  -h,--help              Print this help message and exit
  --version              Display program version information and exit
  -I,--fragments FOLDER  A folder with fragments of your own; repeatable
  --listen ADDRESS       Takes effects from editors, and lets viewers join; PORT or IP:PORT, usually 7730
  --join ADDRESS         Shows one scene with the viewer there; PORT or HOST:PORT
  --at X,Y,Z             Where its own effect stands
  --slice I/N            Shows only the picture: the Ith from the left of N that make a panorama
  --window WxH+X+Y       Its size and place; a slice otherwise fills the screen

Any address but loopback needs a shared token in RPARTICLE_LINK_TOKEN.
)";

/// Those that the pattern's groups match.
std::vector<double> numbers_in(const std::string& text, const QString& pattern, const std::string& form) {
    const QRegularExpressionMatch match =
        QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(QString::fromStdString(text));
    if (!match.hasMatch()) throw std::invalid_argument("expected " + form + ", not " + in_quotes(text));
    std::vector<double> numbers;
    for (const QString& group : match.capturedTexts().mid(1)) numbers.push_back(group.toDouble());
    return numbers;
}

std::filesystem::path folder_of(const std::string& name) {
    if (!std::filesystem::is_directory(name)) throw std::invalid_argument("there is no folder " + in_quotes(name));
    return std::filesystem::absolute(name);
}

Slice slice_of(const std::string& text) {
    const std::vector<double> n = numbers_in(text, R"(([1-9]\d?)/([1-9]\d?))", "I/N, such as 2/3");
    if (n[0] > n[1]) throw std::invalid_argument("there is no slice " + text);
    return {static_cast<uint32_t>(n[0]) - 1, static_cast<uint32_t>(n[1])};
}

QRect window_of(const std::string& text) {
    std::vector<double> n =
        numbers_in(text, R"(([1-9]\d{0,3})x([1-9]\d{0,3})(?:([+-]\d{1,5})([+-]\d{1,5}))?)", "WxH+X+Y");
    n.resize(4);
    return QRectF(n[2], n[3], n[0], n[1]).toRect();
}

Point place_of(const std::string& text) {
    const std::vector<double> n =
        numbers_in(text, QStringList(3, R"(\s*([+-]?(?:\d{1,9}\.?\d*|\.\d+)))").join(','), "X,Y,Z");
    return {static_cast<float>(n[0]), static_cast<float>(n[1]), static_cast<float>(n[2])};
}

void take_option(ViewerCall& call, const std::string& name, const std::optional<std::string>& value) {
    using Text = const std::string&;
    const std::map<std::string, std::function<void(Text)>> options = {
        {"--fragments", [&](Text text) { call.fragment_folders.push_back(folder_of(text)); }},
        {"--listen", [&](Text text) { call.listening = link::Address::parse(text); }},
        {"--join", [&](Text text) { call.joined = link::Address::parse(text); }},
        {"--at", [&](Text text) { call.place = place_of(text); }},
        {"--slice", [&](Text text) { call.slice = slice_of(text); }},
        {"--window", [&](Text text) { call.window = window_of(text); }}};
    const auto option = options.find(name == "-I" ? "--fragments" : name);
    if (option == options.end()) throw std::invalid_argument("there is no option " + in_quotes(name));
    if (!value)
        throw std::invalid_argument(name + (option->first == "--fragments" ? " needs a folder" : " needs a value"));
    try {
        option->second(*value);
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(option->first + ": " + error.what());
    }
}

}  // namespace

ViewerCall read_call(const std::vector<std::string>& words) {
    ViewerCall call;
    bool takes_options = true;
    for (auto word = words.begin(); word != words.end(); ++word) {
        const size_t equals = word->find('=');
        if (!takes_options || !word->starts_with('-')) {
            if (call.input)
                throw std::invalid_argument("it takes one file or folder, and " + in_quotes(*word) + " is a second");
            call.input = *word;
        } else if (*word == "--") {
            takes_options = false;
        } else if (*word == "-h" || *word == "--help") {
            return {.answer = help};
        } else if (*word == "--version") {
            return {.answer = "rparticle-viewer " RPARTICLE_VERSION "\n"};
        } else if (word->starts_with("-I") && word->size() > 2) {
            take_option(call, "-I", word->substr(2));
        } else if (equals != std::string::npos) {
            take_option(call, word->substr(0, equals), word->substr(equals + 1));
        } else {
            take_option(call, *word, word + 1 == words.end() ? std::nullopt : std::optional(*(word + 1)));
            ++word;
        }
    }
    return call;
}

}  // namespace rparticle
