#include "document/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace rparticle {
namespace {

constexpr size_t max_shown_bytes = 200;

/// Edits from one word to the other, where swapping two neighbours is one.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> older(b.size() + 1);
    std::vector<size_t> old(b.size() + 1);
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

std::string quoted_list(const std::vector<std::string>& names, const char* separator) {
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : separator) + in_quotes(name);
    return list;
}

}  // namespace

void Diagnostics::error(std::string file, Location location, std::string message) {
    ++errors_;
    add({Severity::Error, std::move(file), location, std::move(message)});
}

void Diagnostics::warning(std::string file, Location location, std::string message) {
    add({Severity::Warning, std::move(file), location, std::move(message)});
}

void Diagnostics::add(Diagnostic diagnostic) {
    // A node that feeds several systems, or is in several shaders, would repeat itself.
    if (std::ranges::find(kept_, diagnostic) != kept_.end()) return;
    if (is_full()) {
        ++left_out_;
    } else {
        kept_.push_back(std::move(diagnostic));
    }
}

std::string Diagnostics::text() const {
    std::vector<Diagnostic> sorted = kept_;
    std::ranges::stable_sort(sorted, {}, [](const Diagnostic& d) { return std::tie(d.file, d.location); });
    std::string text;
    for (const Diagnostic& d : sorted) {
        const std::string place = d.location.line == 0 ? "" : fmt::format(":{}:{}", d.location.line, d.location.column);
        text += fmt::format("{}{}: {}: {}\n", d.file, place, d.severity == Severity::Error ? "error" : "warning",
                            d.message);
    }
    if (left_out_ > 0) text += fmt::format("and {} more\n", left_out_);
    return text;
}

std::string in_quotes(std::string_view text) {
    std::string shown = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (shown.size() > max_shown_bytes && (byte & 0xC0) != 0x80) return shown + "...\"";
        shown += byte < 0x20 || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
    }
    return shown + '"';
}

std::string suggestion(std::string_view given, const std::vector<std::string>& candidates) {
    constexpr size_t max_compared_bytes = 64;
    constexpr size_t max_suggested = 3;
    constexpr size_t max_listed = 48;
    const std::string wanted = lower_case(given.substr(0, max_compared_bytes));
    std::vector<std::string> nearest;
    size_t least = SIZE_MAX;
    for (const std::string& candidate : candidates) {
        const size_t distance =
            edit_distance(wanted, lower_case(std::string_view(candidate).substr(0, max_compared_bytes)));
        if (distance < least) nearest.clear();
        least = std::min(least, distance);
        if (distance == least && nearest.size() < max_suggested) nearest.push_back(candidate);
    }
    if (nearest.empty() || (wanted.empty() && candidates.size() > max_listed)) return "";
    if (least <= wanted.size() / 3 + 1 || candidates.size() > max_listed)
        return "; did you mean " + quoted_list(nearest, " or ") + "?";
    return (candidates.size() == 1 ? "; there is only " : "; choose from ") + quoted_list(candidates, ", ");
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

}  // namespace rparticle
