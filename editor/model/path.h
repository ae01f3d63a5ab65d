// Places in a document.
#pragma once

#include <array>
#include <span>

#include "document/json.h"

namespace rparticle::editor {

/// The keys from the root down. An element of an array goes by its index, in decimal.
using Path = std::vector<std::string>;

Path operator/(Path path, std::string key);
Path operator/(Path path, size_t index);
Path parent_of(Path path);
bool starts_with(const Path& path, const Path& start);

/// Null if there is nothing there.
const Json* find(const Json& root, const Path& path);
Json* find(Json& root, const Path& path);
/// Makes the objects that are missing on the way, in place of anything else. An index past the end appends.
Json& put(Json& root, const Path& path, Json value);
void erase(Json& root, const Path& path);

/// The members or elements of what is there; none if it has none.
std::span<const Json> items_at(const Json& root, const Path& path);
std::string text_at(const Json& root, const Path& path, const std::string& absent = "");

/// Renderers, shading steps and triggers are written as one object or as a list. These are their paths either way.
std::vector<Path> parts_at(const Json& root, const Path& path);
/// Returns where it is.
Path add_part(Json& root, const Path& path, Json part);

/// The innermost value that starts at or before a place in the text.
Path path_at(const Json& root, Location location);

/// Rounded to six digits, so that a drag leaves no noise in the file.
Json number_json(double number);
/// One number, or a list of more.
Json numbers_json(std::span<const double> numbers);
/// For JSON that is part of the program.
Json literal(std::string_view text);

}  // namespace rparticle::editor
