#include "targets/engine_tables.h"

#include <cctype>

#include "rpfx/streams.h"
#include "targets/shader_layouts.h"

namespace rparticle {
namespace {

Json number(uint64_t value) {
    return Json::from_number(static_cast<double>(value));
}

/// Null for none.
Json index(int32_t value) {
    return value < 0 ? Json() : number(value);
}

Json choice(std::string_view name) {
    return Json::string(snake_case(name));
}

template <class Items, class Describe>
Json list(const Items& items, Describe describe) {
    Json all = Json::array();
    for (const auto& item : items) all.items.push_back(describe(item));
    return all;
}

Json describe_layout(const ShaderLayout& layout) {
    return Json::object(
        {{"bytes", number(layout.bytes)}, {"members", list(layout.members, [](const LayoutMember& member) {
                                               return Json::object({{"name", Json::string(member.name)},
                                                                    {"type", Json::string(member.type)},
                                                                    {"offset_bytes", number(member.offset_bytes)}});
                                           })}});
}

/// What follows the header of an instance's record.
Json describe_record(const rpfx::AssetT& asset) {
    size_t word = rpfx::words_of<rpfx::InstanceHeader>;
    const auto take = [&](const std::string& name, size_t words) {
        word += words;
        return Json::object({{"name", Json::string(name)}, {"word", number(word - words)}, {"words", number(words)}});
    };
    Json parameters = list(asset.parameters, [&](const auto& one) { return take(one->name, one->initial.size()); });
    Json anchors =
        list(asset.anchors, [&](const auto& one) { return take(one->name, size_t{2} * rpfx::words_of<rpfx::Pose>); });
    return Json::object(
        {{"words", number(word)}, {"parameters", std::move(parameters)}, {"anchors", std::move(anchors)}});
}

Json describe_attribute(const std::shared_ptr<rpfx::AttributeT>& attribute) {
    return Json::object({{"name", Json::string(attribute->name)},
                         {"encoding", choice(EnumNameEncoding(attribute->encoding))},
                         {"components", number(attribute->components)},
                         {"offset_bytes", number(uint64_t{2} * attribute->offset)}});
}

Json describe_sort(const std::shared_ptr<rpfx::SortT>& sort) {
    return Json::object({{"kind", choice(EnumNameSortKind(sort->kind))}, {"key_word", number(sort->key_word)}});
}

Json describe_system(const std::shared_ptr<rpfx::SystemT>& system) {
    return Json::object({{"name", Json::string(system->name)},
                         {"space", Json::string(system->is_local ? "local" : "world")},
                         {"capacity", number(system->capacity)},
                         {"particle_words", number(system->particle_words)},
                         {"state_words", number(system->state_words)},
                         {"table_words", number(system->table_words.size())},
                         {"outbox_words", number(system->outbox_words)},
                         {"attributes", list(system->attributes, describe_attribute)},
                         {"sorts", list(system->sorts, describe_sort)}});
}

Json describe_queue(const std::shared_ptr<rpfx::QueueT>& queue) {
    return Json::object({{"name", Json::string(queue->name)},
                         {"first_row", number(queue->first_row)},
                         {"words", number(queue->words)},
                         {"capacity", number(queue->capacity)}});
}

Json describe_texture(const std::shared_ptr<rpfx::TextureT>& texture) {
    constexpr std::array formats = {"srgb8", "unorm8", "float16"};
    constexpr std::array shapes = {"2d", "2d_array", "cube"};
    return Json::object({{"format", Json::string(formats.at(static_cast<size_t>(texture->format)))},
                         {"shape", Json::string(shapes.at(static_cast<size_t>(texture->shape)))},
                         {"width", number(texture->width)},
                         {"height", number(texture->height)},
                         {"layers", number(texture->layers)}});
}

const char* phase_of(const rpfx::RendererT& renderer) {
    if ((renderer.view_reads & bit(rpfx::ViewBinding::SceneColor)) != 0) return "refracting";
    return renderer.blend == rpfx::Blend::Opaque ? "opaque" : "translucent";
}

}  // namespace

std::string snake_case(std::string_view name) {
    std::string words;
    for (const char letter : name) {
        if (std::isupper(letter) != 0 && !words.empty()) words += '_';
        words += static_cast<char>(std::tolower(letter));
    }
    return words;
}

void describe_data(const rpfx::AssetT& asset, Json& description) {
    std::vector<ShaderLayout> layouts = buffer_layouts();
    layouts.insert(layouts.begin(), {view_constants_layout(), draw_constants_layout()});
    Json all = Json::object();
    for (const ShaderLayout& layout : layouts) all.set(layout.name, describe_layout(layout));
    description.set("step_seconds", Json::from_number(asset.step));
    description.set("page_lanes", number(rpfx::page_lanes));
    description.set("words_per_row", number(rpfx::words_per_row));
    description.set("asset_words", number(asset.shared_words.size()));
    description.set("layouts", std::move(all));
    description.set("instance_record", describe_record(asset));
    description.set("systems", list(asset.systems, describe_system));
    description.set("queues", list(asset.queues, describe_queue));
    description.set("textures", list(asset.textures, describe_texture));
}

Json describe_pass(const rpfx::PassT& pass) {
    Json json = Json::object({{"name", Json::string(pass.name)},
                              {"system", number(pass.system)},
                              {"domain", choice(EnumNameDomain(pass.domain))},
                              {"repeat", number(pass.repeat)},
                              {"inbox", index(pass.inbox)},
                              {"raises", list(pass.raises, number)}});
    if (pass.domain == rpfx::Domain::Birth && pass.inbox < 0) json.set("count_word", number(pass.count_word));
    if (pass.domain == rpfx::Domain::Birth) json.set("brood", number(pass.brood));
    if (pass.domain == rpfx::Domain::Solve) json.set("followers", number(pass.followers));
    return json;
}

Json describe_renderer(const rpfx::RendererT& renderer, size_t system) {
    Json textures = Json::array();
    for (size_t i = 0; i < renderer.textures.size(); ++i) {
        textures.items.push_back(Json::object({{"slot", number(static_cast<size_t>(rpfx::Slot::Textures) + i)},
                                               {"texture", number(renderer.textures[i])},
                                               {"wrap", choice(EnumNameWrap(renderer.wraps[i]))}}));
    }
    return Json::object({{"system", number(system)},
                         {"phase", Json::string(phase_of(renderer))},
                         {"layer", Json::from_number(renderer.layer)},
                         {"blend", choice(EnumNameBlend(renderer.blend))},
                         {"sides", choice(EnumNameSides(renderer.sides))},
                         {"vertices_per_particle", number(renderer.vertices_per_particle)},
                         {"land_cells", number(renderer.land_cells)},
                         {"order", index(renderer.order)},
                         {"strips", index(renderer.strips)},
                         {"textures", std::move(textures)}});
}

}  // namespace rparticle
