#include "depfile.h"

namespace rparticle::cli {
namespace {

std::string escaped(const std::filesystem::path& path) {
    // A drive's colon stands as it is.
    std::string text = path.root_name().generic_string();
    size_t backslashes = 0;
    for (const char c : path.generic_string().substr(text.size())) {
        // Backslashes are plain, except in a run before an escaped mark.
        if (c == ' ' || c == '\t' || c == '#' || c == ':') text.append(backslashes + 1, '\\');
        if (c == '$') text += '$';
        text += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text;
}

}  // namespace

std::optional<std::string> depfile_rule(const std::filesystem::path& output,
                                        const std::vector<std::filesystem::path>& inputs) {
    std::string rule = escaped(output) + ":";
    for (const std::filesystem::path& input : inputs) rule += " " + escaped(input);
    return rule.find_first_of("\r\n") == std::string::npos ? std::optional(rule + "\n") : std::nullopt;
}

}  // namespace rparticle::cli
