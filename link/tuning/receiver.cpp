#include "tuning/receiver.h"

#include <utility>

#include "wire/patch.h"

namespace rparticle::link {
namespace {

constexpr std::chrono::milliseconds report_interval(250);
/// A game that runs faster is sampled only this often.
constexpr double least_sample_seconds = 1.0 / 250;

}  // namespace

void Receiver::take(const Event& event) {
    const uint64_t id = event.peer.id;
    if (event.kind == Event::Kind::Dropped) editors_.erase(id);
    if (event.kind == Event::Kind::Joined && event.peer.role == rplink::Role::Editor) editors_[id] = {};
    if (event.kind == Event::Kind::Joined && event.peer.role != rplink::Role::Editor)
        node_.drop(id, "it is neither an editor nor a viewer");
    if (event.kind != Event::Kind::Heard || !editors_.contains(id)) return;
    try {
        if (const rplink::PushT* push = event.message.body.AsPush()) {
            take_push(event.peer, *push, event.message.payload);
        } else if (const rplink::WatchT* watch = event.message.body.AsWatch()) {
            Editor& editor = editors_[id];
            if (std::exchange(editor.watch, *watch).take != watch->take) editor.subject = {};
        } else {
            throw Fault("it sent a message that is not an editor's");
        }
    } catch (const Fault& fault) {
        editors_.erase(id);
        node_.drop(id, fault.what());
    }
}

void Receiver::take_push(const Peer& peer, const rplink::PushT& push, const std::string& payload) {
    std::string& asset = editors_[peer.id].asset;
    asset = apply_patch(asset, push.pieces, payload);
    const std::string effect = printable(push.effect);
    rplink::VerdictT verdict = target_.replace(effect, asset);
    verdict.problem = printable(verdict.problem);
    // A value that is dragged would fill the log.
    if (!verdict.kept_particles)
        log_(verdict.problem.empty() ? '"' + effect + "\" was replaced by " + peer.label()
                                     : "refused \"" + effect + "\" from " + peer.label() + ": " + verdict.problem);
    node_.send(peer.id, std::move(verdict));
}

void Receiver::serve() {
    const Clock::time_point now = Clock::now();
    frame_seconds_ +=
        0.2 * (std::chrono::duration<double>(now - std::exchange(served_at_, now)).count() - frame_seconds_);
    for (auto& [id, editor] : editors_) {
        if (editor.watch.take != 0) send_sample(id, editor);
        if (editor.watch.effect.empty()) continue;
        const Target::Times last = target_.times(printable(editor.watch.effect));
        editor.spent = {editor.spent.cpu_seconds + last.cpu_seconds, editor.spent.gpu_seconds + last.gpu_seconds};
        ++editor.frames;
        if (now - editor.reported_at < report_interval) continue;
        editor.reported_at = now;
        rplink::ReportT report = target_.report(printable(editor.watch.effect));
        const Target::Times spent = std::exchange(editor.spent, {});
        const double frames = std::exchange(editor.frames, 0);
        report.cpu_seconds = static_cast<float>(spent.cpu_seconds / frames);
        report.gpu_seconds = static_cast<float>(spent.gpu_seconds / frames);
        if (report.frame_seconds == 0) report.frame_seconds = static_cast<float>(frame_seconds_);
        node_.send(id, std::move(report));
    }
}

void Receiver::send_sample(uint64_t peer, Editor& editor) {
    std::optional<double>& last = editor.subject.seconds;
    std::optional<rplink::SampleT> sample = target_.sample(printable(editor.watch.effect), editor.subject);
    // A reload may round the time down a little.
    if (last && (!sample || sample->seconds < *last - 0.1)) {
        node_.send(peer, rplink::CutT{.take = std::exchange(editor.watch.take, 0)});
    } else if (sample && (!last || sample->seconds >= *last + least_sample_seconds)) {
        last = sample->seconds;
        sample->take = editor.watch.take;
        node_.send(peer, std::move(*sample));
    }
}

}  // namespace rparticle::link
