#include "document/image_settings.h"

#include <fmt/core.h>

#include <algorithm>

namespace rparticle {
namespace {

bool is_same_for_all(const Value& value) {
    if (value.parts.empty()) return value.form == Value::Form::Constant || value.form == Value::Form::Parameter;
    return std::ranges::all_of(value.parts, is_same_for_all);
}

}  // namespace

Json image_settings(const Json& image, const PropertySpec& spec, const Json& owner) {
    Json settings = image.is(Json::Kind::Object) ? image : Json::object();
    settings.location = settings.key_location = image.location;
    const auto has = [&](const char* name) { return settings.find(name) != nullptr; };
    const auto unless_given = [&](const std::string& name, const Json& value) {
        if (!has(name.c_str())) settings.set(name, value);
    };
    for (const Json& usual : spec.settings.items) unless_given(usual.key, usual);
    if (has("tiling") || has("offset") || has("scroll")) unless_given("wrap", Json::string("repeat"));
    if (has("polar") && settings.find("polar")->number != 0) unless_given("wrap", Json::string("repeat_x"));
    if (const Json* tile = owner.find("tile_length"); tile != nullptr && !tile->is(Json::Kind::String))
        unless_given("wrap", Json::string("repeat_y"));
    if (const Json* blend = owner.find("blend"); blend != nullptr && lower_case(blend->text) == "premultiplied")
        unless_given("content", Json::string("premultiplied"));
    return settings;
}

void check_image_settings(const Node& settings, const Reporter& reporter) {
    const int cells = settings.property("columns").integer() * settings.property("rows").integer();
    const Property& frames = settings.property("frames");
    if (frames.integer() > cells) {
        reporter.error(frames.location, fmt::format(R"("frames" is {}, but "columns" and "rows" make only {})",
                                                    frames.integer(), cells));
    }
}

void check_strip_images(const Node& node, const Reporter& reporter) {
    for (const Property& property : node.properties) {
        for (const Node& settings : property.settings) {
            for (const Property* pace : {&settings.property("scroll"), &settings.property("fps")}) {
                if (is_same_for_all(pace->value)) continue;
                reporter.warning(
                    pace->location,
                    R"(a strip has one clock, so a pace that varies tears its image; vary "offset" or "frame" instead)");
            }
        }
    }
    for (const Node& part : node.parts) check_strip_images(part, reporter);
}

}  // namespace rparticle
