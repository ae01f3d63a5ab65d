#include "targets/source.h"

#include <algorithm>

namespace rparticle {

namespace {

/// The length of a node's prefix, such as `n3_`, at the start of the text; 0 if there is none.
size_t prefix_length(std::string_view text) {
    const size_t end = text.find_first_not_of("0123456789", 1);
    return text.starts_with('n') && end > 1 && end < text.size() && text[end] == '_' ? end + 1 : 0;
}

std::string without_prefixes(std::string message) {
    for (size_t at = 0; at < message.size(); ++at) {
        if (at == 0 || std::string_view(" '(").find(message[at - 1]) != std::string_view::npos)
            message.erase(at, prefix_length(std::string_view(message).substr(at)));
    }
    return message;
}

}  // namespace

void Source::append(std::string_view code, Origin origin) {
    origin.first_line = lines + 1;
    origins.push_back(std::move(origin));
    text += code;
    lines += std::ranges::count(code, '\n');
}

bool Source::has_users_code() const {
    return std::ranges::any_of(origins, &Origin::is_users);
}

std::string Source::users_file(const std::string& node, const std::string& otherwise) const {
    const auto found = std::ranges::find_if(
        origins, [&](const Origin& origin) { return origin.is_users && (node.empty() || origin.node == node); });
    return found == origins.end() ? otherwise : found->file;
}

void Source::report(size_t line, std::string message, const std::string& effect_file, Diagnostics& diagnostics) const {
    Origin origin = origin_of(line);
    // A brace or a semicolon that is missing is noticed only in the code that comes next.
    if (!origin.is_users && message.find("syntax error") != std::string::npos) {
        for (size_t i = 1; i < origins.size() && origins[i].first_line <= line; ++i) {
            if (origins[i - 1].is_users) origin = origin_of(origins[i].first_line - 1);
        }
    }
    message = without_prefixes(std::move(message));
    if (!origin.node.empty()) message += " (in " + origin.node + ")";
    if (origin.file.empty()) {
        diagnostics.error(effect_file, {}, "the linked shader does not compile: " + message);
    } else {
        diagnostics.error(origin.file, {origin.line_in_file, 1}, message);
    }
}

Source::Origin Source::origin_of(size_t line) const {
    const auto after = std::ranges::upper_bound(origins, line, {}, &Origin::first_line);
    if (after == origins.begin()) return {};
    Origin origin = *std::prev(after);
    origin.line_in_file += static_cast<uint32_t>(line - origin.first_line);
    return origin;
}

}  // namespace rparticle
