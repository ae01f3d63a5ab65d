#include "targets/source.h"

#include <algorithm>

namespace rparticle {

void Source::append(std::string_view code, std::string file, uint32_t line_in_file, std::string node) {
    origins.push_back({lines + 1, std::move(file), line_in_file, std::move(node)});
    text += code;
    lines += std::ranges::count(code, '\n');
}

Source::Origin Source::origin_of(size_t line) const {
    const auto after = std::ranges::upper_bound(origins, line, {}, &Origin::first_line);
    if (after == origins.begin()) return {};
    Origin origin = *std::prev(after);
    origin.line_in_file += static_cast<uint32_t>(line - origin.first_line);
    return origin;
}

}  // namespace rparticle
