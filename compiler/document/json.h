// JSON that remembers its order, its comments and where each part stood. A document is one such value.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostics.h"

namespace rparticle {

struct Json {
    enum class Kind : uint8_t { Null, Bool, Number, String, Array, Object };

    Kind kind = Kind::Null;
    /// 0 or 1 for a bool.
    double number = 0;
    /// A string's content; otherwise how the value was spelled.
    std::string text;
    /// An array's elements or an object's members.
    std::vector<Json> items;
    /// Its name, in an object.
    std::string key;
    Location key_location;
    Location location;
    /// With their `//` or `/* */`.
    std::vector<std::string> comments_before;
    std::vector<std::string> comments_at_end;
    /// Offsets in the normalised text that it was read from. Without a key, the first two are equal.
    uint32_t key_begin = 0;
    uint32_t begin = 0;
    uint32_t end = 0;

    [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
    [[nodiscard]] const Json* find(std::string_view name) const;
    [[nodiscard]] Json* find(std::string_view name);

    static Json boolean(bool value);
    static Json from_number(double value);
    static Json string(std::string value);
    static Json array(std::vector<Json> elements = {});
    static Json object(std::vector<std::pair<std::string, Json>> members = {});
    /// Adds a member, or replaces its value.
    Json& set(std::string name, Json value);
    void erase(std::string_view name);
};

/// Whatever their spelling and comments. The order of members counts.
bool same_value(const Json& a, const Json& b);

inline constexpr size_t max_document_bytes = size_t{16} << 20;
inline constexpr size_t max_json_depth = 100;
inline constexpr size_t max_json_values = 1'000'000;

/// Takes UTF-8 or UTF-16 with any line ending. A duplicate key is reported, and the value still returned.
std::optional<Json> read_json(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

/// UTF-8, indented, with what fits kept on one line.
std::string write_json(const Json& json);
/// The same for a part of a file, which starts `used` columns into a line that has the given indent.
std::string write_json_part(const Json& json, const std::string& indent, size_t used);
inline constexpr size_t json_line_width = 110;

/// `bytes`, from which `old` was read, changed no more than it takes to say `changed`. It keeps their layout, comments
/// and line ends, but UTF-16 becomes UTF-8.
std::string rewrite_json(std::string_view bytes, const Json& old, const Json& changed);

}  // namespace rparticle
