#include "resources/resources.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

#include "document/files.h"
#include "document/land_check.h"
#include "resources/bodies.h"
#include "resources/game_inputs.h"
#include "resources/land_baker.h"
#include "resources/sound.h"
#include "resources/texture.h"
#include "rpfx/container.h"
#include "rpfx/game_inputs.h"

namespace rparticle {

namespace fs = std::filesystem;

namespace {

/// These two leave room in an asset for its shaders. The second is also the most that any Vulkan device must bind.
constexpr size_t max_texture_bytes = size_t{rpfx::max_asset_bytes} / 4 * 3;
constexpr size_t max_shared_bytes = size_t{128} << 20;
constexpr size_t max_grid_file_bytes = size_t{256} << 20;

/// Some bakers also read other properties of the node, if it has them.
const Property* sibling(const Node& node, std::string_view name) {
    const auto found = std::ranges::find_if(node.properties, [&](const Property& p) { return p.spec->name == name; });
    return found == node.properties.end() ? nullptr : &*found;
}

std::vector<double> numbers_of(const Property* property) {
    return property == nullptr ? std::vector<double>() : property->numbers;
}

bool wants_colors(const Node& node) {
    const Property* colors = sibling(node, "colors");
    return colors != nullptr && colors->choice != 0;
}

TextureRecipe recipe_of(const Property& image) {
    if (image.settings.empty()) return {.is_cube = true};
    const Node& settings = image.settings[0];
    return {static_cast<TextureContent>(settings.property("content").choice),
            static_cast<uint32_t>(settings.property("columns").integer()),
            static_cast<uint32_t>(settings.property("rows").integer())};
}

/// The one of a body's properties that stands for its table.
const Property* body_property(const Node& node) {
    static const std::map<Body, std::string_view> names = {{Body::Rope, "points"},  {Body::Sheet, "size"},
                                                           {Body::Lattice, "size"}, {Body::Mesh, "file"},
                                                           {Body::Rig, "pieces"},   {Body::Chain, "links"}};
    return node.type->body == Body::None ? nullptr : &node.property(names.at(node.type->body));
}

void add_constants(const std::vector<Property>& properties, std::vector<double>& numbers) {
    for (const Property& property : properties) {
        if (!property.spec->is_constant) continue;
        const glm::dvec4 constant = constant_of(property);
        for (const size_t count : {property.choice, property.numbers.size(), property.items.size()})
            numbers.push_back(static_cast<double>(count));
        numbers.insert(numbers.end(), {constant.x, constant.y, constant.z, constant.w});
        numbers.insert(numbers.end(), property.numbers.begin(), property.numbers.end());
        for (const std::vector<Property>& item : property.items) add_constants(item, numbers);
    }
}

std::vector<double> ingredients(const Node& node, const Property& property) {
    if (property.spec->is_constant) {
        const bool cracks = node.type->body == Body::Lattice && can_break(node);
        std::vector<double> numbers = {-1.0 - static_cast<double>(node.type->body), 1.0 * node.salt,
                                       cracks ? 1.0 : 0.0};
        add_constants(node.properties, numbers);
        return numbers;
    }
    if (is_texture(property.spec->type)) {
        const TextureRecipe recipe = recipe_of(property);
        return {static_cast<double>(recipe.content), 1.0 * recipe.columns, 1.0 * recipe.rows};
    }
    if (property.spec->type == PropertyType::DensityMap) return {wants_colors(node) ? 1.0 : 0.0};
    std::vector<double> numbers = property.numbers;
    if (property.spec->type != PropertyType::Curve) return numbers;
    for (const char* name : {"degree", "weights", "knots"}) {
        const std::vector<double> more = numbers_of(sibling(node, name));
        numbers.insert(numbers.end(), more.begin(), more.end());
        numbers.push_back(static_cast<double>(more.size()));
    }
    return numbers;
}

Table bake_own_curve(const Node& node, const Property& points, const Reporter& reporter) {
    Nurbs curve{.weights = numbers_of(sibling(node, "weights")), .knots = numbers_of(sibling(node, "knots"))};
    for (size_t i = 0; i < points.numbers.size(); i += 3)
        curve.points.emplace_back(points.numbers[i], points.numbers[i + 1], points.numbers[i + 2]);
    for (const double degree : numbers_of(sibling(node, "degree")))
        curve.degree = static_cast<uint32_t>(std::clamp(degree, 0.0, 1e9));
    const std::optional<CurveFault> fault = find_fault(curve);
    if (!fault) return bake_curve(curve);
    const Property* blamed = sibling(node, fault->property);
    if (blamed == nullptr) blamed = &points;
    reporter.about(blamed->spec->name).error(blamed->location, fault->message);
    return {};
}

/// Empty after an error.
Table bake_numbers(const Node& node, const Property& property, const Reporter& reporter, std::string& problem) {
    if (property.spec->is_constant) {
        if (node.type->body == Body::Rig) return bake_rig(node);
        if (node.type->body == Body::Chain) return bake_chain(node);
        const bool is_faulty = node.type->body == Body::Rope && bake_own_curve(node, property, reporter).empty();
        return is_faulty ? Table() : bake_spring_body(node, nullptr, problem);
    }
    switch (property.spec->type) {
        case PropertyType::Noise:
            return bake_noise(static_cast<uint32_t>(property.numbers.empty() ? 0 : property.numbers[0]));
        case PropertyType::Curve: return property.numbers.empty() ? Table() : bake_own_curve(node, property, reporter);
        default: return bake_list(property.numbers, property.spec->type == PropertyType::Points ? 3 : 1);
    }
}

Table bake_file(const fs::path& path, const Node& node, const Property& property, Baked& baked, std::string& problem) {
    const PropertyType type = property.spec->type;
    if (type == PropertyType::DensityMap) {
        const auto image = load_image<uint8_t>(path, rpfx::max_texture_side, problem);
        if (!image) return {};
        problem = "it is black or transparent all over, so nothing could be born from it";
        return bake_density_map(*image, wants_colors(node));
    }
    if (type == PropertyType::HeightMap) {
        const auto image = load_image<uint16_t>(path, max_height_map_side, problem);
        return image ? bake_height_map(*image) : Table();
    }
    if (type == PropertyType::VectorGrid) {
        const std::optional<std::string> text = read_file(path, max_grid_file_bytes, problem);
        const std::optional<VectorGrid> grid = text ? read_fga(*text, problem) : std::nullopt;
        return grid ? bake_vector_grid(*grid) : Table();
    }
    const std::optional<Mesh> mesh = load_mesh(path, problem);
    if (!mesh) return {};
    for (const fs::path& input : mesh->inputs) {
        if (input != path) baked.inputs.emplace_back(input, stamp_of(input));
    }
    if (property.spec->is_constant) return bake_spring_body(node, &*mesh, problem);
    if (type == PropertyType::Model) return bake_model(*mesh);
    return type == PropertyType::MeshTree ? bake_mesh_tree(*mesh) : bake_mesh_surface(*mesh);
}

size_t bytes_of(const Baked& baked) {
    if (baked.sound) return std::span(baked.sound->samples).size_bytes();
    return baked.texture ? baked.texture->texels.size() : std::span(baked.table).size_bytes();
}

uint64_t hash_of(const rpfx::TextureT& texture) {
    const std::array form = {texture.width, texture.height, texture.layers, static_cast<uint32_t>(texture.format),
                             static_cast<uint32_t>(texture.shape)};
    return XXH64(texture.texels.data(), texture.texels.size(), XXH64(form.data(), sizeof form, 0));
}

bool needs_baking(const Node& node, const Property& property) {
    const PropertyType type = property.spec->type;
    if (is_path(type) && property.text.empty()) return false;
    return property.spec->is_constant ? &property == body_property(node) : is_path(type) || is_baked(type);
}

}  // namespace

uint32_t Resources::gather(const System& system, const Reporter& reporter) {
    std::set<Place> used;
    system.each_node([&](const Node& node) { gather(node, reporter, used); });
    uint32_t words = 0;
    for (const Place& place : used) words += place.words;
    return words;
}

void Resources::gather(const Script& script, const Reporter& reporter) {
    std::set<Place> used;
    for (const Node& state : script.states) gather(state, reporter, used);
}

void Resources::gather_land(const Node& land, const Reporter& reporter, std::set<Place>& used) {
    const auto [known, is_new] = lands_.try_emplace(land.label);
    if (is_new) {
        LandBaker baker(folder_, cache_, reporter);
        const std::shared_ptr<const Baked> painted = baker.land_of(*land_under(land, Landform::Terrain));
        const std::shared_ptr<const Baked> baked = painted ? baker.table_of(land, *painted) : nullptr;
        if (painted) painted_[land.label] = painted->land;
        std::string problem;
        if (baked) known->second = keep(baked, problem);
        if (!problem.empty()) reporter.about(land.label).error(land.location, problem);
        held_.insert(held_.end(), baker.held.begin(), baker.held.end());
        for (const fs::path& path : baker.inputs) note_input(path);
    }
    if (const std::optional<Place>& place = known->second) {
        maps_[&land] = place->start;
        used.insert(*place);
    }
}

void Resources::gather(const Node& node, const Reporter& reporter, std::set<Place>& used) {
    const size_t earlier_inputs = asset_.inputs.size();
    Place model;
    for (const Property& property : node.properties) {
        const PropertyType type = property.spec->type;
        if (!needs_baking(node, property)) continue;
        BakeRecipe key(type, is_path(type) ? (folder_ / property.text).string() : property.text,
                       ingredients(node, property));
        auto found = made_.find(key);
        if (found == made_.end()) {
            const std::optional<Place> place = make(key, node, property, reporter.about(node.label));
            if (!place) continue;
            found = made_.emplace(std::move(key), *place).first;
        }
        places_[&property] = found->second.start;
        used.insert(found->second);
        if (type == PropertyType::MeshSurface) model = found->second;
        if (is_texture(type)) name_texture(node, property, reporter.about(node.label));
    }
    if (node.type->game_input != GameInput::None) {
        const rpfx::InputT& input =
            add_input(asset_, node, std::span(asset_.shared_words).subspan(model.start, model.words));
        used.insert({input.word, reserved_words(input)});
    }
    if (earlier_inputs <= rpfx::max_inputs && asset_.inputs.size() > rpfx::max_inputs) {
        reporter.about(node.label)
            .error(node.location, fmt::format("the game can supply {} meshes and textures at most", rpfx::max_inputs));
    }
    const Node* terrain = land_under(node, Landform::Terrain);
    if (terrain != nullptr) gather_land(*terrain, reporter, used);
    if (const Node* water = land_under(node, Landform::Water); water != nullptr && maps_.contains(terrain))
        gather_land(*water, reporter, used);
    for (const Node& part : node.parts) gather(part, reporter, used);
}

std::optional<Resources::Place> Resources::make(const BakeRecipe& recipe, const Node& node, const Property& property,
                                                const Reporter& reporter) {
    const auto fail = [&](const std::string& problem) {
        const std::string subject = property.text.empty() ? "" : "cannot read " + in_quotes(property.text) + ": ";
        if (!problem.empty()) reporter.about(property.spec->name).error(property.location, subject + problem);
        return std::nullopt;
    };
    std::string problem;
    if (is_path(property.spec->type)) note_input(folder_ / property.text);
    const std::shared_ptr<const Baked> baked = held_.emplace_back(bake(recipe, node, property, reporter, problem));
    if (!baked)
        return fail(is_path(property.spec->type) ? problem + letter_case_hint(folder_, property.text) : problem);
    for (const auto& [path, stamp] : baked->inputs) note_input(path);
    const std::optional<Place> place = keep(baked, problem);
    return place ? place : fail(problem);
}

/// Puts it in the asset.
std::optional<Resources::Place> Resources::keep(const std::shared_ptr<const Baked>& baked, std::string& problem) {
    if (baked->texture || baked->sound) {
        texture_bytes_ += bytes_of(*baked);
        problem = fmt::format("the effect's textures and sounds come to more than {} MiB", max_texture_bytes >> 20);
        if (texture_bytes_ > max_texture_bytes) return std::nullopt;
        textures_hash_ = XXH64(&baked->hash, sizeof baked->hash, textures_hash_);
        baked->texture ? asset_.textures.push_back(baked->texture) : asset_.sounds.push_back(baked->sound);
        return Place{static_cast<uint32_t>((baked->texture ? asset_.textures.size() : asset_.sounds.size()) - 1)};
    }
    const Table& table = baked->table;
    std::vector<uint32_t>& words = asset_.shared_words;
    if ((words.size() + table.size()) * sizeof(uint32_t) > max_shared_bytes) {
        problem = fmt::format("the effect's meshes, maps and grids come to more than {} MiB", max_shared_bytes >> 20);
        return std::nullopt;
    }
    words.insert(words.end(), table.begin(), table.end());
    return Place{static_cast<uint32_t>(words.size() - table.size()), static_cast<uint32_t>(table.size())};
}

/// Null after an error, which is in `problem` unless it has been reported.
std::shared_ptr<const Baked> Resources::bake(const BakeRecipe& recipe, const Node& node, const Property& property,
                                             const Reporter& reporter, std::string& problem) {
    std::shared_ptr<const Baked> known = cache_.find(recipe);
    if (known && known->is_fresh()) return known;

    const fs::file_time_type began = fs::file_time_type::clock::now();
    const fs::path path = folder_ / property.text;
    const PropertyType type = property.spec->type;
    auto baked = std::make_shared<Baked>();
    if (is_path(type)) baked->inputs.emplace_back(path, stamp_of(path));
    if (is_texture(type)) {
        baked->texture = bake_texture(path, recipe_of(property), problem);
        if (!baked->texture) return nullptr;
        baked->hash = hash_of(*baked->texture);
    } else if (type == PropertyType::Sound) {
        baked->sound = bake_sound(path, problem);
        if (!baked->sound) return nullptr;
        baked->hash = XXH64(baked->sound->samples.data(), bytes_of(*baked), baked->sound->sample_rate);
    } else {
        baked->table = is_path(type) ? bake_file(path, node, property, *baked, problem)
                                     : bake_numbers(node, property, reporter, problem);
        if (baked->table.empty()) return nullptr;
    }
    if (baked->can_be_kept(began)) cache_.add(recipe, baked, bytes_of(*baked));
    return baked;
}

uint32_t Resources::triangles_of(const Property& property) const {
    // A tree starts with its number of nodes.
    const uint32_t first = asset_.shared_words.at(place_of(property));
    return property.spec->type == PropertyType::MeshTree ? (first + 1) / 2 : first;
}

uint32_t Resources::body_of(const Node& emitter) const {
    return place_of(*body_property(emitter));
}

BodyCounts Resources::counts_of(const Node& emitter) const {
    const auto found = places_.find(body_property(emitter));
    if (found == places_.end()) return {};
    const std::span<const uint32_t> words = std::span(asset_.shared_words).subspan(found->second);
    return {std::max(words[0], 1U), words[1], words[2], words[3]};
}

uint32_t Resources::input_word_of(const Node& node) const {
    return find_input(asset_, node)->word;
}

int32_t Resources::input_of(const Property& texture) const {
    const auto found = texture_inputs_.find(&texture);
    return found == texture_inputs_.end() ? -1 : static_cast<int32_t>(found->second);
}

void Resources::name_texture(const Node& node, const Property& texture, const Reporter& reporter) {
    const std::string name = name_of_texture(node, texture);
    if (name.empty()) return;
    if (const std::optional<uint32_t> input = add_texture_input(asset_, name, *asset_.textures[place_of(texture)])) {
        texture_inputs_[&texture] = *input;
        return;
    }
    reporter.about(texture.spec->name)
        .error(texture.location, in_quotes(name) +
                                     " also names an image of another shape; those that share a name must all be "
                                     "plain, all cube maps, or all flipbooks of as many cells");
}

void Resources::note_input(const fs::path& path) {
    if (std::ranges::count(inputs_, path) == 0) inputs_.push_back(path);
}

}  // namespace rparticle
