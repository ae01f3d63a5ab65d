#include "model/document.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace rparticle::editor {
namespace {

std::optional<Json> read_object(std::string_view bytes, const std::string& file, Diagnostics& diagnostics) {
    if (bytes.size() > max_document_bytes) {
        diagnostics.error(file, {}, "it is larger than the limit of 16 MiB");
        return std::nullopt;
    }
    std::optional<Json> json = read_json(bytes, file, diagnostics);
    if (!json || json->is(Json::Kind::Object)) return json;
    diagnostics.error(file, json->location, "this is not an effect: it is not a JSON object");
    return std::nullopt;
}

void add_comments(const Json& json, std::multiset<std::string>& comments) {
    comments.insert(json.comments_before.begin(), json.comments_before.end());
    comments.insert(json.comments_at_end.begin(), json.comments_at_end.end());
    for (const Json& item : json.items) add_comments(item, comments);
}

}  // namespace

Document::Document() : steps_{{"", "{\n  \"rparticle\": 1\n}\n"}}, json_(literal(bytes())) {}

std::optional<Document> Document::parse(std::string bytes, const std::string& file, Diagnostics& diagnostics) {
    std::optional<Json> json = read_object(bytes, file, diagnostics);
    if (!json) return std::nullopt;
    Document document;
    document.steps_[0].bytes = std::move(bytes);
    document.json_ = std::move(*json);
    return document;
}

bool Document::edit(const std::string& label, const Change& change) {
    Json changed = json_;
    change(changed);
    return !same_value(changed, json_) && replace(label, rewrite_json(bytes(), json_, changed));
}

bool Document::replace(const std::string& label, std::string bytes) {
    Diagnostics ignored;
    std::optional<Json> json = bytes == this->bytes() ? std::nullopt : read_object(bytes, "", ignored);
    if (!json) return false;
    json_ = std::move(*json);
    now_ = gesture_.value_or(now_) + 1;
    steps_.resize(now_);
    steps_.push_back({label, std::move(bytes)});
    size_t total = std::accumulate(steps_.begin(), steps_.end(), size_t{0},
                                   [](size_t sum, const Step& step) { return sum + step.bytes.size(); });
    for (; total > max_history_bytes && !gesture_; --now_) {
        total -= steps_.front().bytes.size();
        steps_.erase(steps_.begin());
    }
    return true;
}

void Document::rewrite_history(const Change& change, const std::optional<std::string>& now) {
    for (Step& step : steps_) {
        const Json old = literal(step.bytes);
        Json changed = old;
        change(changed);
        step.bytes = rewrite_json(step.bytes, old, changed);
    }
    if (now) steps_[now_].bytes = *now;
    go_to(now_);
}

void Document::begin_gesture() {
    gesture_ = gesture_.value_or(now_);
}

void Document::end_gesture() {
    const size_t start = gesture_.value_or(now_);
    if (start != now_ && same_value(literal(steps_[start].bytes), json_)) cancel_gesture();
    gesture_.reset();
}

bool Document::cancel_gesture() {
    const size_t start = gesture_.value_or(now_);
    gesture_.reset();
    if (start == now_) return false;
    steps_.pop_back();
    go_to(start);
    return true;
}

bool Document::undo() {
    gesture_.reset();
    if (now_ == 0) return false;
    go_to(now_ - 1);
    return true;
}

bool Document::redo() {
    gesture_.reset();
    if (now_ + 1 == steps_.size()) return false;
    go_to(now_ + 1);
    return true;
}

void Document::go_to(size_t step) {
    now_ = step;
    json_ = literal(bytes());
}

std::vector<std::string> dropped_comments(const Json& before, const Json& after) {
    std::multiset<std::string> had;
    std::multiset<std::string> has;
    add_comments(before, had);
    add_comments(after, has);
    std::vector<std::string> dropped;
    std::ranges::set_difference(had, has, std::back_inserter(dropped));
    return dropped;
}

}  // namespace rparticle::editor
