#include <fmt/core.h>

#include "document/json.h"

namespace rparticle {
namespace {

std::string escaped(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') out += '\\';
        if (c == '\n') {
            out += "\\n";
        } else if (static_cast<unsigned char>(c) < 0x20) {
            out += fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            out += c;
        }
    }
    return out + '"';
}

std::string label(const Json& parent, const Json& item) {
    return parent.is(Json::Kind::Object) ? escaped(item.key) + ": " : "";
}

/// Appends the value on one line. False, with `line` spoiled, if that gets longer than `room` or would lose a comment.
bool append_flat(const Json& json, size_t room, std::string& line) {
    const bool object = json.is(Json::Kind::Object);
    if (!object && !json.is(Json::Kind::Array)) {
        if (json.is(Json::Kind::Null)) line += "null";
        if (!json.is(Json::Kind::Null)) line += json.is(Json::Kind::String) ? escaped(json.text) : json.text;
        return true;
    }
    const char* padding = object && !json.items.empty() ? " " : "";
    line += fmt::format("{}{}", object ? '{' : '[', padding);
    for (const Json& item : json.items) {
        line += (&item == json.items.data() ? "" : ", ") + label(json, item);
        if (!item.comments_before.empty() || !append_flat(item, room, line) || line.size() > room) return false;
    }
    line += fmt::format("{}{}", padding, object ? '}' : ']');
    return json.comments_at_end.empty();
}

void append_comments(const std::vector<std::string>& comments, const std::string& indent, std::string& out) {
    for (const std::string& comment : comments) out += indent + comment + '\n';
}

void append(const Json& json, const std::string& indent, size_t used, std::string& out) {
    std::string line;
    if (append_flat(json, json_line_width - std::min(used, json_line_width), line)) {
        out += line;
        return;
    }
    const std::string inner = indent + "  ";
    out += json.is(Json::Kind::Object) ? "{\n" : "[\n";
    for (const Json& item : json.items) {
        append_comments(item.comments_before, inner, out);
        const std::string start = inner + label(json, item);
        out += start;
        append(item, inner, start.size(), out);
        out += &item == &json.items.back() ? "\n" : ",\n";
    }
    append_comments(json.comments_at_end, inner, out);
    out += indent + (json.is(Json::Kind::Object) ? '}' : ']');
}

}  // namespace

std::string write_json_part(const Json& json, const std::string& indent, size_t used) {
    std::string out;
    append(json, indent, used, out);
    return out;
}

std::string write_json(const Json& json) {
    std::string out;
    append_comments(json.comments_before, "", out);
    append(json, "", json_line_width, out);
    return out + '\n';
}

}  // namespace rparticle
