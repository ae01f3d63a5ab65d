#include "model/layout.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <ranges>
#include <set>

namespace rparticle::editor {
namespace {

constexpr double column_pitch = node_width + 60;
constexpr double gap = 14;
constexpr double block_gap = 50;
/// Beyond this, floats are too coarse to draw with.
constexpr double furthest = 1e6;

const Path notes_path = {"editor", "notes"};

std::optional<Place> read_place(const Json* json) {
    const auto is_number = [](const Json& item) { return item.is(Json::Kind::Number); };
    if (json == nullptr || json->items.size() != 2 || !std::ranges::all_of(json->items, is_number)) return std::nullopt;
    return Place{std::clamp(json->items[0].number, -furthest, furthest),
                 std::clamp(json->items[1].number, -furthest, furthest)};
}

Json place_json(const Place& place) {
    return numbers_json(std::array{std::round(place[0]), std::round(place[1])});
}

void erase_with_empty_parents(Json& root, Path path) {
    if (find(root, path) == nullptr) return;
    erase(root, path);
    for (path.pop_back(); !path.empty() && items_at(root, path).empty(); path.pop_back()) erase(root, path);
}

class Arranger {
public:
    Arranger(const std::vector<NodeRef>& nodes, const std::vector<Wire>& wires, const Heights& height)
        : nodes_(nodes), height_(height) {
        const std::set<NodeRef> known(nodes.begin(), nodes.end());
        for (const Wire& wire : wires) {
            if (known.contains(wire.from) && known.contains(wire.to)) wires_.push_back(&wire);
        }
    }

    Places in_blocks() {
        std::vector<Block> blocks;
        for (const NodeRef& node : nodes_) {
            if (node.section == Section::Systems) blocks.push_back(block_of(node));
        }
        for (const NodeRef& node : nodes_ | std::views::reverse) {
            if (!claimed_.contains(node)) blocks.push_back(block_of(node));
        }
        return packed(blocks);
    }

    [[nodiscard]] Places round(Places places) const {
        for (const NodeRef& node : nodes_ | std::views::reverse) {
            if (places.contains(node)) continue;
            Place place = wanted_place(node, places);
            while (const std::optional<double> below = clash(node, place, places)) place[1] = *below;
            places[node] = place;
        }
        return places;
    }

private:
    struct Block {
        Places places;
        Place size{};
    };

    static bool is_part(const NodeRef& node) { return kind_of(node.section).has_value(); }

    /// All but systems, which have blocks of their own.
    std::vector<NodeRef> claim_feeders(const std::vector<NodeRef>& nodes) {
        std::vector<NodeRef> feeders;
        for (const NodeRef& fed : nodes) {
            for (const Wire* wire : wires_) {
                if (wire->to == fed && wire->from.section != Section::Systems && claimed_.insert(wire->from).second)
                    feeders.push_back(wire->from);
            }
        }
        return feeders;
    }

    /// A node, and to its left those that feed it and that no earlier block has taken.
    Block block_of(const NodeRef& last) {
        claimed_.insert(last);
        std::vector<NodeRef> parts = claim_feeders({last});
        std::vector<NodeRef> values;
        std::ranges::remove_copy_if(parts, std::back_inserter(values), is_part);
        std::erase_if(parts, std::not_fn(is_part));
        std::ranges::move(claim_feeders(parts), std::back_inserter(values));
        // Ramps that feed only the system go under the rest, where their wires cross nothing.
        const auto feeds_others = [&](const NodeRef& node) {
            return std::ranges::any_of(wires_, [&](const Wire* wire) {
                return wire->from == node && std::ranges::count(parts, wire->to) > 0;
            });
        };
        const auto direct = std::ranges::stable_partition(values, feeds_others);
        std::ranges::move(direct, std::back_inserter(parts));
        values.erase(direct.begin(), direct.end());
        std::deque<std::vector<NodeRef>> columns = {values, parts, {last}};
        while (!columns.front().empty()) columns.push_front(claim_feeders(columns.front()));
        Block block;
        for (const std::vector<NodeRef>& column : columns) {
            double y = 0;
            for (const NodeRef& node : column) {
                block.places[node] = {block.size[0], y};
                y += height_(node) + gap;
            }
            block.size = {block.size[0] + (column.empty() ? 0 : column_pitch), std::max(block.size[1], y)};
        }
        return block;
    }

    /// In columns, which together are about square.
    static Places packed(const std::vector<Block>& blocks) {
        double area = 0;
        for (const Block& block : blocks) area += (block.size[0] + block_gap) * (block.size[1] + block_gap);
        const double tallest = std::sqrt(area);
        Places places;
        double left = 0;
        for (auto first = blocks.begin(), end = first; first != blocks.end(); first = end) {
            double width = 0;
            double height = 0;
            for (; end != blocks.end() && (end == first || height + end->size[1] * 0.7 < tallest); ++end) {
                width = std::max(width, end->size[0]);
                height += end->size[1] + block_gap;
            }
            for (height = 0; first != end; ++first) {
                for (const auto& [node, place] : first->places)
                    places[node] = {left + width - first->size[0] + place[0], height + place[1]};
                height += first->size[1] + block_gap;
            }
            left += width + block_gap;
        }
        return places;
    }

    [[nodiscard]] Place wanted_place(const NodeRef& node, const Places& places) const {
        for (const Wire* wire : wires_) {
            const auto other = places.find(wire->from == node ? wire->to : wire->from);
            if ((wire->from == node || wire->to == node) && other != places.end())
                return {other->second[0] + (wire->from == node ? -column_pitch : column_pitch), other->second[1]};
        }
        return places.begin()->second;
    }

    /// The bottom of a node that is in the way.
    [[nodiscard]] std::optional<double> clash(const NodeRef& node, const Place& place, const Places& places) const {
        for (const auto& [other, at] : places) {
            if (std::abs(at[0] - place[0]) >= node_width + gap) continue;
            const double below = at[1] + height_(other) + gap;
            if (place[1] < below && at[1] < place[1] + height_(node) + gap) return below;
        }
        return std::nullopt;
    }

    const std::vector<NodeRef>& nodes_;
    const Heights& height_;
    std::vector<const Wire*> wires_;
    std::set<NodeRef> claimed_;
};

}  // namespace

Path place_path(const NodeRef& node) {
    return {"editor", "places", key_of(node.section), node.id};
}

Places stored_places(const Json& root) {
    Places places;
    for (const NodeRef& node : nodes_of(root)) {
        if (const std::optional<Place> place = read_place(find(root, place_path(node)))) places[node] = *place;
    }
    return places;
}

void store_places(Json& root, const Places& places) {
    for (const auto& [node, place] : places) put(root, place_path(node), place_json(place));
}

void forget_place(Json& root, const NodeRef& node) {
    erase_with_empty_parents(root, place_path(node));
}

Places arrange(const std::vector<NodeRef>& nodes, const std::vector<Wire>& wires, const Heights& height,
               const Places& given) {
    if (given.size() == nodes.size()) return given;
    Arranger arranger(nodes, wires, height);
    return given.empty() ? arranger.in_blocks() : arranger.round(given);
}

std::vector<Note> notes_of(const Json& root) {
    std::vector<Note> notes;
    const Json* list = find(root, notes_path);
    if (list == nullptr || !list->is(Json::Kind::Array)) return notes;
    for (const Json& json : list->items) {
        Note& note = notes.emplace_back(Note{text_at(json, {"text"})});
        note.place = read_place(json.find("place")).value_or(note.place);
        note.size = read_place(json.find("size")).value_or(note.size);
    }
    return notes;
}

void store_note(Json& root, size_t index, const Note& note) {
    const size_t count = notes_of(root).size();
    if (count == 0) put(root, notes_path, Json::array());
    const Path path = notes_path / std::min(index, count);
    put(root, path / "text", Json::string(note.text));
    put(root, path / "place", place_json(note.place));
    put(root, path / "size", place_json(note.size));
}

void remove_note(Json& root, size_t index) {
    erase_with_empty_parents(root, notes_path / index);
}

}  // namespace rparticle::editor
