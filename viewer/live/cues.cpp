#include "live/cues.h"

#include <algorithm>
#include <utility>

#include "targets/asset_writer.h"
#include "wire/patch.h"

namespace rparticle {
namespace {

using rplink::CueKind;

constexpr double latest_seconds = 1e9;

std::shared_ptr<rplink::DirectionsT> directions_of(const Plan& plan, const Billing& billing) {
    rplink::DirectionsT directions;
    directions.label = link::printable(billing.label);
    directions.seed = plan.seed;
    directions.transform = {plan.place[0], plan.place[1], plan.place[2], 0, 0, 0, 1, 1};
    directions.circles = plan.moves;
    directions.on_gpu = plan.on_gpu;
    directions.has_scenery = plan.program->effect->has_scenery;
    directions.shows_scenery = plan.program->look == Program::Look::WithColliders;
    directions.speed = billing.speed;
    directions.loop_seconds = billing.loop_seconds;
    for (const auto& [name, values] : plan.parameters)
        directions.parameters.push_back(std::make_shared<rplink::ParameterT>(
            rplink::ParameterT{.name = name, .values = {values.begin(), values.end()}}));
    for (const auto& [seconds, name] : plan.messages)
        directions.messages.push_back(
            std::make_shared<rplink::ScriptMessageT>(rplink::ScriptMessageT{.name = name, .seconds = seconds}));
    return std::make_shared<rplink::DirectionsT>(std::move(directions));
}

}  // namespace

rplink::CueT bare_cue(uint64_t instance, CueKind kind) {
    rplink::CueT cue;
    cue.instance = instance;
    cue.kind = kind;
    return cue;
}

rplink::CueT CueWriter::cue_of(const Take& take, CueKind kind, bool with_directions) const {
    rplink::CueT cue = bare_cue(instance_, kind);
    cue.steps = take.moment().steps;
    cue.lag = take.moment().lag;
    cue.seconds = take.seconds();
    if (with_directions) cue.directions = directions_of(plan_, billing_);
    return cue;
}

std::optional<link::Message> CueWriter::news(const Take& take, const Billing& billing) {
    const Plan old = std::exchange(plan_, take.plan());
    const bool redirects = std::exchange(billing_, billing) != billing || old != plan_;
    const bool restarts = std::exchange(run_, take.run()) != take.run();
    if (std::exchange(moment_, take.moment()) == take.moment() && !redirects && !restarts) return std::nullopt;
    link::Patch patch;
    if (!old.program || old.program->effect != plan_.program->effect) {
        const std::string last = std::exchange(asset_, write_asset(plan_.program->effect->asset));
        if (old.program) patch = link::make_patch(last, asset_);
    }
    if (!old.program) return introduction(take);
    rplink::CueT cue = cue_of(take, restarts ? CueKind::Restart : CueKind::Play, redirects);
    cue.asset = std::move(patch.pieces);
    return link::Message(std::move(cue), std::move(patch.payload));
}

link::Message CueWriter::introduction(const Take& take) const {
    link::Patch patch = link::make_patch("", asset_);
    const Take::Snapshot snapshot = take.snapshot();
    rplink::CueT cue = cue_of(take, CueKind::Introduce, true);
    cue.asset = std::move(patch.pieces);
    cue.snapshot_size = static_cast<uint32_t>(snapshot.bytes.size());
    cue.messages_sent = static_cast<uint32_t>(snapshot.messages_sent);
    return {std::move(cue), patch.payload + snapshot.bytes};
}

void CueReader::take_directions(const rplink::DirectionsT& directions) {
    const auto narrowed = [](double place) { return static_cast<float>(std::clamp(place, -1e18, 1e18)); };
    const rplink::Transform& at = directions.transform;
    plan_ = {.program = plan_.program,
             .on_gpu = directions.on_gpu,
             .seed = directions.seed,
             .moves = directions.circles,
             .place = {narrowed(at.x()), narrowed(at.y()), narrowed(at.z())}};
    for (const auto& parameter : directions.parameters)
        std::copy_n(parameter->values.begin(), std::min<size_t>(parameter->values.size(), 4),
                    plan_.parameters[parameter->name].begin());
    for (const auto& message : directions.messages)
        plan_.messages.push_back({std::clamp(message->seconds, 0.0, latest_seconds), message->name});
    billing_ = {directions.label, std::clamp(directions.speed, 0.0, 100.0), directions.loop_seconds};
}

Cue CueReader::read(const Host& host, const rplink::CueT& cue, std::string_view payload) {
    const bool lacks_something =
        cue.directions ? cue.asset.empty() && !plan_.program : !cue.asset.empty() || !plan_.program;
    if (lacks_something || cue.snapshot_size > payload.size() || cue.kind > CueKind::Introduce)
        throw link::Fault("a cue is incomplete");
    if (cue.directions) {
        take_directions(*cue.directions);
        Playable effect = plan_.program ? plan_.program->effect : nullptr;
        if (!cue.asset.empty()) {
            asset_ = link::apply_patch(asset_, cue.asset, payload);
            const std::shared_ptr<Build> build = read_asset(asset_);
            build->has_scenery = cue.directions->has_scenery && !build->asset.systems.empty();
            effect = build;
        }
        const Program::Look look = cue.directions->shows_scenery ? Program::Look::WithColliders : Program::Look::Bare;
        if (!cue.asset.empty() || plan_.program->look != look)
            plan_.program = std::make_shared<Program>(host, effect, look);
    }
    if (cue.lag < 0 || cue.lag > plan_.program->effect->asset.step || std::abs(cue.seconds) > latest_seconds)
        throw link::Fault("a cue's time is out of range");
    return {cue.kind,
            plan_,
            {cue.steps, cue.lag},
            cue.seconds,
            {std::string(payload.substr(payload.size() - cue.snapshot_size)), cue.messages_sent}};
}

}  // namespace rparticle
