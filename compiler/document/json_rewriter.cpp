#include <algorithm>
#include <unordered_map>

#include "document/json.h"
#include "document/text.h"

namespace rparticle {
namespace {

constexpr size_t npos = std::string_view::npos;

/// For each item of `changed`, the one of `old` that it comes from, or null.
using Origins = std::vector<const Json*>;

Origins match_members(const Json& old, const Json& changed) {
    std::unordered_multimap<std::string_view, const Json*> unused;
    for (const Json& member : old.items) unused.emplace(member.key, &member);
    Origins origins(changed.items.size());
    for (size_t i = 0; i < origins.size(); ++i) {
        const auto [first, end] = unused.equal_range(changed.items[i].key);
        const auto found =
            std::min_element(first, end, [](const auto& a, const auto& b) { return a.second < b.second; });
        if (found != end) origins[i] = unused.extract(found).mapped();
    }
    // A member that stands where one has gone was renamed.
    for (size_t i = 0; i < origins.size() && origins.size() == old.items.size(); ++i) {
        if (origins[i] == nullptr && unused.contains(old.items[i].key)) origins[i] = &old.items[i];
    }
    return origins;
}

Origins match_elements(const Json& old, const Json& changed) {
    Origins origins(changed.items.size());
    const size_t most = std::min(old.items.size(), origins.size());
    size_t tail = 0;
    for (; tail < most && same_value(old.items.rbegin()[tail], changed.items.rbegin()[tail]); ++tail)
        origins.rbegin()[tail] = &old.items.rbegin()[tail];
    for (size_t i = 0; i < most - tail; ++i) origins[i] = &old.items[i];
    return origins;
}

class Rewriter {
public:
    explicit Rewriter(std::string_view text) : text_(text) {}

    void append(const Json& old, const Json& changed, std::string& out) const {
        const size_t start = out.size();
        if (same_value(old, changed)) {
            out += slice(old.begin, old.end);
            return;
        }
        if (old.kind == changed.kind && !old.items.empty() && !changed.items.empty()) {
            append_items(old, changed, out);
            const bool was_flat = slice(old.begin, old.end).find('\n') == npos;
            const size_t room = std::max<size_t>(json_line_width, old.end - line_start(text_, old.end) + slack);
            if (!was_flat || out.size() - line_start(out, start) <= room) return;
            out.resize(start);
        }
        append_new(changed, out);
    }

private:
    /// How much a line that was too long already may grow before it is broken up.
    static constexpr size_t slack = 12;

    static size_t line_start(std::string_view text, size_t at) { return text.substr(0, at).rfind('\n') + 1; }

    static std::string indent_at(std::string_view text, size_t at) {
        const size_t start = line_start(text, at);
        return std::string(text.substr(start, std::min(text.find_first_not_of(" \t", start), at) - start));
    }

    static void append_new(const Json& json, std::string& out) {
        out += write_json_part(json, indent_at(out, out.size()), out.size() - line_start(out, out.size()));
    }

    [[nodiscard]] std::string_view slice(size_t begin, size_t end) const { return text_.substr(begin, end - begin); }

    /// The space and the comments before an item.
    [[nodiscard]] std::string lead_of(const Json& parent, const Json& item) const {
        const bool is_first = &item == parent.items.data();
        std::string lead(slice(is_first ? parent.begin + 1 : (&item - 1)->end, item.key_begin));
        size_t at = lead.find_first_of(",/");
        for (; at != npos && lead[at] == '/'; at = lead.find_first_of(",/", at))
            at = lead[at + 1] == '/' ? lead.find('\n', at) : lead.find("*/", at + 2) + 2;
        return at == npos ? lead : lead.erase(at, 1);
    }

    /// The same for a new item: a line of its own if the first has one.
    [[nodiscard]] std::string usual_lead(const Json& parent, bool is_first) const {
        const std::string first = lead_of(parent, parent.items[0]);
        if (first.find('\n') != npos) return '\n' + indent_at(text_, parent.items[0].key_begin);
        return is_first && first.empty() ? "" : " ";
    }

    void append_items(const Json& old, const Json& changed, std::string& out) const {
        const bool is_object = old.is(Json::Kind::Object);
        const Origins origins = is_object ? match_members(old, changed) : match_elements(old, changed);
        out += text_[old.begin];
        for (size_t i = 0; i < origins.size(); ++i) {
            const Json& item = changed.items[i];
            const Json* origin = origins[i];
            if (i > 0) out += ',';
            const std::string lead = origin == nullptr ? "" : lead_of(old, *origin);
            const bool keeps_place = origin != nullptr && (i == 0) == (origin == old.items.data());
            out += keeps_place || lead.find('/') != npos ? lead : usual_lead(old, i == 0);
            if (origin != nullptr && (!is_object || origin->key == item.key)) {
                out += slice(origin->key_begin, origin->begin);
            } else if (is_object) {
                out += write_json_part(Json::string(item.key), "", 0) + ": ";
            }
            origin == nullptr ? append_new(item, out) : append(*origin, item, out);
        }
        out += slice(old.items.back().end, old.end);
    }

    std::string_view text_;
};

}  // namespace

std::string rewrite_json(std::string_view bytes, const Json& old, const Json& changed) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    const std::string text = normalize_text(bytes);
    std::string plain = text.substr(0, old.begin);
    Rewriter(text).append(old, changed, plain);
    plain += text.substr(old.end);

    std::string out(bytes.starts_with(mark) ? mark : "");
    if (bytes.find('\r') == npos) return out + plain;
    for (const char c : plain) out.append(c == '\n' ? 1 : 0, '\r') += c;
    return out;
}

}  // namespace rparticle
