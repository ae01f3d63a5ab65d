#include <charconv>

#include "document/diagnostics.h"
#include "render_plan.h"
#include "resources/srgb.h"

namespace rparticle::cli {
namespace {

/// The # is optional, since a shell takes it for the start of a comment.
std::optional<Color> parse_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    uint32_t levels = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 6 || std::from_chars(&text.front(), end, levels, 16).ptr != end) return std::nullopt;
    const auto channel = [&](int shift) { return static_cast<float>(srgb_to_linear((levels >> shift & 255) / 255.0)); };
    return Color{channel(16), channel(8), channel(0)};
}

Scenery parse_background(const std::string& text) {
    if (const std::optional<Scenery> named = named_scenery(lower_case(text))) return *named;
    if (const std::optional<Color> color = parse_color(text)) return flat_scenery(*color);
    const std::vector<std::string_view> known = scenery_names();
    std::string message = "--background: expected ";
    for (const std::string_view name : known) message += std::string(name) + ", ";
    throw WrongCall(message + "or #rrggbb, not " + in_quotes(text) + suggestion(text, {known.begin(), known.end()}));
}

}  // namespace

Scenery choose_scenery(const RenderOptions& options) {
    const bool transparent = options.transparent || options.sheet;
    Scenery scenery;
    if (options.background || !(options.plain || transparent))
        scenery = parse_background(options.background.value_or("night"));
    if (transparent && options.background && !scenery.landscape)
        throw WrongCall("a transparent picture has no background; --background can only name a sky to light it");
    if (options.plain && options.bloom) throw WrongCall("--plain has no bloom, so it takes no --bloom");
    scenery.transparent = transparent;
    scenery.grid = scenery.grid && !options.no_grid;
    scenery.exposure_stops = options.exposure_stops;
    // A glow would show the edges of a sheet's cells, and a game adds its own.
    scenery.bloom = options.bloom.value_or(options.sheet ? 0 : 1);
    scenery.fog_density = options.fog_density;
    return scenery;
}

}  // namespace rparticle::cli
