#include "resources/land_baker.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <charconv>
#include <glm/glm.hpp>

#include "document/files.h"
#include "document/land_check.h"
#include "resources/bodies.h"

namespace rparticle {
namespace {

namespace fs = std::filesystem;

/// Of the vertices under all of a terrain's dabs. It takes some seconds.
constexpr double most_touched = 1e9;

template <class Items>
uint64_t hash_of(const Items& items, uint64_t seed) {
    return XXH64(std::data(items), std::span(items).size_bytes(), seed);
}

BakeRecipe recipe_for(uint64_t hash) {
    return {PropertyType::ColorMap, std::to_string(hash), {}};
}

size_t bytes_of(const Land& land) {
    return std::span(land.heights).size_bytes() + std::span(land.paint).size_bytes();
}

float number_of(const std::vector<Property>& properties, std::string_view name) {
    return find_property(properties, name).value.constant[0];
}

/// Those of all that it bakes, but for its lists.
std::vector<double> numbers_of(const std::vector<Property>& properties) {
    std::vector<double> numbers;
    for (const Property& property : properties) {
        const glm::dvec4 constant = constant_of(property);
        if (property.spec->is_constant)
            numbers.insert(numbers.end(), {static_cast<double>(property.choice), constant.x, constant.y, constant.z,
                                           property.numbers.empty() ? 0 : property.numbers[0]});
    }
    return numbers;
}

std::optional<std::vector<glm::vec2>> read_dabs(std::string_view text) {
    std::vector<glm::vec2> dabs;
    size_t count = 0;
    for (size_t at = 0; (at = text.find_first_not_of(' ', at)) != std::string_view::npos; ++count) {
        float number = 0;
        const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), number);
        if (error != std::errc() || !(std::abs(number) <= 100)) return std::nullopt;
        count % 2 == 0 ? dabs.emplace_back().x = number : dabs.back().y = number;
        at = end - text.data();
    }
    return count % 2 == 0 ? std::optional(std::move(dabs)) : std::nullopt;
}

GroundColors colors_of(const Node& terrain) {
    const auto color = [&](const char* name) {
        return glm::vec3(clamp(constant_of(terrain.property(name)), 0.0, 1.0));
    };
    const auto number = [&](const char* name) { return number_of(terrain.properties, name); };
    return {color("low_color"), color("middle_color"), color("high_color"),  color("steep_color"),
            number("low_line"), number("high_line"),   number("steep_angle")};
}

Swell swell_of(const Node& water) {
    const double heading = glm::radians(double{number_of(water.properties, "heading")});
    const glm::dvec4 origin = constant_of(water.property("origin"));
    return {number_of(water.properties, "level"),
            number_of(water.properties, "period"),
            water.property("source").is("point") ? std::optional(glm::dvec2(origin.x, origin.z)) : std::nullopt,
            {-std::sin(heading), -std::cos(heading)}};
}

}  // namespace

template <class Level>
std::optional<Image<Level>> LandBaker::read(const Node& terrain, const Property& file, Baked& baked) {
    const fs::path path = folder_ / file.text;
    baked.inputs.emplace_back(path, stamp_of(path));
    std::string problem;
    std::optional<Image<Level>> image = load_image<Level>(path, max_height_map_side, problem);
    if (!image)
        reporter_.about(terrain.label)
            .about(file.spec->name)
            .error(file.location, fmt::format("cannot read {}: {}{}", in_quotes(file.text), problem,
                                              letter_case_hint(folder_, file.text)));
    return image;
}

std::shared_ptr<const Baked> LandBaker::unpainted(const Node& terrain) {
    const Property& heights = terrain.property("heights");
    const Property& colors = terrain.property("colors");
    for (const Property* file : {&heights, &colors}) {
        if (!file->text.empty()) inputs.push_back(folder_ / file->text);
    }
    const int cells = terrain.property("cells").integer();
    const Fractal fractal{static_cast<Fractal::Form>(terrain.property("form").choice),
                          static_cast<uint32_t>(terrain.property("variation").integer()),
                          number_of(terrain.properties, "hills"), number_of(terrain.properties, "roughness"),
                          number_of(terrain.properties, "relief")};
    const BakeRecipe recipe(PropertyType::ColorMap, (folder_ / heights.text).string() + '\0' + colors.text,
                            {1.0 * cells, static_cast<double>(fractal.form), 1.0 * fractal.variation, fractal.hills,
                             fractal.roughness, fractal.relief});
    if (auto known = cache_.find(recipe); known && known->is_fresh()) return known;

    const fs::file_time_type began = fs::file_time_type::clock::now();
    auto baked = std::make_shared<Baked>();
    auto land = std::make_shared<Land>(cells);
    const auto height_image = heights.text.empty() ? std::nullopt : read<uint16_t>(terrain, heights, *baked);
    const auto color_image = colors.text.empty() ? std::nullopt : read<uint8_t>(terrain, colors, *baked);
    if (height_image.has_value() == heights.text.empty() || color_image.has_value() == colors.text.empty())
        return nullptr;
    height_image ? take_heights(*land, *height_image) : grow(*land, fractal);
    if (color_image) take_paint(*land, *color_image);
    baked->hash = hash_of(land->heights, hash_of(land->paint, 0));
    baked->land = land;
    if (baked->can_be_kept(began)) cache_.add(recipe, baked, bytes_of(*land));
    return baked;
}

std::shared_ptr<const Baked> LandBaker::land_of(const Node& terrain) {
    std::shared_ptr<const Baked> known = held.emplace_back(unpainted(terrain));
    if (!known) return nullptr;
    const Property& strokes = terrain.property("strokes");
    const glm::dvec4 size = max(constant_of(terrain.property("size")), 1e-6);
    std::vector<uint64_t> hashes = {known->hash};
    for (const std::vector<Property>& stroke : strokes.items)
        hashes.push_back(hash_of(find_property(stroke, "dabs").text,
                                 hash_of(numbers_of(stroke), hash_of(std::array{size.x / size.z}, hashes.back()))));
    size_t done = strokes.items.size();
    while (done > 0 && !cache_.find(recipe_for(hashes[done]))) --done;
    if (done > 0) known = held.emplace_back(cache_.find(recipe_for(hashes[done])));

    const Reporter reporter = reporter_.about(terrain.label).about("strokes");
    std::vector<Stroke> left;
    double touched = 0;
    for (const std::vector<Property>& item : std::span(strokes.items).subspan(done)) {
        std::optional<std::vector<glm::vec2>> dabs = read_dabs(find_property(item, "dabs").text);
        if (!dabs) {
            reporter.error(find_property(item, "dabs").location,
                           "expected pairs of numbers from 0 to 1, with spaces between them");
            return nullptr;
        }
        const Stroke& stroke = left.emplace_back(
            Stroke{static_cast<Stroke::Brush>(find_property(item, "brush").choice),
                   number_of(item, "radius") * glm::vec2(1, size.x / size.z), number_of(item, "strength"),
                   glm::vec3(constant_of(find_property(item, "color"))), std::move(*dabs)});
        const glm::dvec2 span =
            clamp(glm::dvec2(stroke.radius) * 2.0, 0.01, 1.0) * static_cast<double>(known->land->side);
        touched += span.x * span.y * static_cast<double>(stroke.dabs.size());
    }
    if (touched > most_touched) {
        reporter.error(strokes.location,
                       fmt::format("they touch {:.0f} vertices, and the limit is {:.0f}", touched, most_touched));
        return nullptr;
    }
    // The one before the last is where the next dab starts from.
    for (size_t first = 0, end = 0; first < left.size(); first = end) {
        end = std::max(left.size() - 1, first + 1);
        auto land = std::make_shared<Land>(*known->land);
        for (size_t i = first; i < end; ++i) apply(*land, left[i]);
        known = held.emplace_back(std::make_shared<Baked>(Baked{.land = land, .hash = hashes[done + end]}));
        cache_.add(recipe_for(known->hash), known, bytes_of(*land));
    }
    return known;
}

std::shared_ptr<const Baked> LandBaker::table_of(const Node& node, const Baked& painted) {
    const bool is_water = node.type->land == Landform::Water;
    const Land& land = *painted.land;
    const BakeRecipe recipe =
        recipe_for(hash_of(numbers_of(node.properties), is_water ? hash_of(land.heights, 1) : painted.hash));
    if (auto known = cache_.find(recipe)) return held.emplace_back(std::move(known));
    const glm::dvec3 size(constant_of(node.property("size")));
    auto baked = std::make_shared<Baked>();
    baked->table = is_water ? bake_waves(land, size, swell_of(node)) : bake_terrain(land, size, colors_of(node));
    cache_.add(recipe, baked, std::span(baked->table).size_bytes());
    return held.emplace_back(baked);
}

}  // namespace rparticle
