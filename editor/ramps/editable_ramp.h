// A ramp as it is written, together with what the compiler makes of it.
#pragma once

#include "document/json.h"
#include "document/value.h"

namespace rparticle::editor {

using KeyValue = std::array<double, 4>;

/// The keys that can be read, in the order of `t`.
struct RampShape {
    int width = 1;
    std::vector<RampKey> keys;
    /// Where each stands in the list that is written.
    std::vector<size_t> places;
    size_t unreadable = 0;

    explicit RampShape(const Json& ramp);

    [[nodiscard]] KeyValue at(double t) const;
    /// `share` of the way from a key to the next.
    [[nodiscard]] KeyValue after_key(size_t key, double share) const;
    /// From 0 to 1, or further if keys lie outside.
    [[nodiscard]] Interval times() const;
    /// What all components of the curve come to.
    [[nodiscard]] Interval values() const;
};

enum class Side : uint8_t { In, Out };

/// Edits leave alone whatever they are not about, also keys that cannot be read. One key is selected, if there is any.
class EditableRamp {
public:
    explicit EditableRamp(bool is_color) : is_color_(is_color) {}

    [[nodiscard]] const Json& json() const { return json_; }
    [[nodiscard]] const RampShape& shape() const { return shape_; }
    void set_json(Json json);
    /// A colour's ramp may also hold single numbers, which are shown as a curve.
    [[nodiscard]] bool is_gradient() const;

    /// An index into the shape's keys.
    [[nodiscard]] size_t selected() const { return selected_; }
    void select(size_t key);
    /// What follows is about the selected key. This is null without one.
    [[nodiscard]] const RampKey* key() const;
    /// Empty unless the stretch on that side follows tangents.
    [[nodiscard]] std::optional<double> slope(Side side, int component) const;

    void set_t(double t);
    void set_component(int component, double number);
    void set_color(const KeyValue& color);
    void set_slope(Side side, int component, double slope);
    void clear_slopes();
    void set_interpolation(Interpolation interpolation);
    void set_all_interpolations(Interpolation interpolation);
    /// Adds a key with the value that the ramp has there, and selects it. False if there can be no more.
    bool add_key(double t);
    /// The last one stays.
    void remove_key();
    /// Takes another ramp's keys and interpolation. A curve keeps its width, its height and its stretch of `t`.
    void apply_preset(const Json& preset);

private:
    [[nodiscard]] std::vector<Json>& written_keys();
    [[nodiscard]] Json& written_key();
    [[nodiscard]] Json value_json(const KeyValue& value) const;
    void read_and_select(size_t place);

    bool is_color_;
    Json json_;
    RampShape shape_{json_};
    size_t selected_ = 0;
};

struct RampPreset {
    const char* name;
    Json ramp;
};

/// Curves run from 0 to 1 in both directions.
const std::vector<RampPreset>& ramp_presets(bool of_gradients);

}  // namespace rparticle::editor
