#include "game/offered_assets.h"

#include "core/context.h"
#include "wire/transforms.h"

namespace rparticle::link {
namespace {

using runtime::Asset;
using runtime::Pool;
using runtime::text_of;

/// Calls `visit` with each pool that plays the asset, once any job has finished with it.
template <class Visit>
void each_pool(rp_context* context, const Asset* asset, Visit visit) {
    context->pools.visit([&](Pool& pool) {
        Pool* settled = nullptr;
        if (&pool.asset() == asset && runtime::find(context, rp_pool{context->pools.id_of(pool)}, settled) == RP_OK)
            visit(pool);
    });
}

uint64_t newest_instance(rp_context* context, const Asset* asset) {
    uint64_t newest = 0;
    each_pool(context, asset, [&](const Pool& pool) {
        pool.each_instance([&](uint32_t slot, const Pool::Instance& instance) {
            if (!instance.is_finished)
                newest = std::max(newest, runtime::make_instance(instance.generation, pool.index, slot).id);
        });
    });
    return newest;
}

/// As the game now counts places.
rplink::Transform shifted(const Pool& pool, rp_transform transform) {
    std::ranges::copy(pool.services().shifted(transform.position), transform.position);
    return to_wire(transform);
}

void add_settings(const Pool& pool, uint32_t slot, rplink::SampleT& sample) {
    const Asset& asset = pool.asset();
    for (uint32_t i = 0; i < asset.anchor_count(); ++i) {
        const Pool::Anchor& anchor = pool.anchors(slot)[i];
        if (anchor.is_set)
            sample.anchors.push_back(std::make_shared<rplink::AnchorT>(
                rplink::AnchorT{.name = text_of(asset.anchor(i).name()), .transform = shifted(pool, anchor.from)}));
    }
    const uint32_t* record = pool.script ? pool.script->given_record(slot) : pool.record(slot);
    for (uint32_t i = 0; i < asset.parameter_count(); ++i) {
        const std::span<const float> initial = runtime::span_of(asset.parameter(i).initial());
        rplink::ParameterT parameter{.name = text_of(asset.parameter(i).name()),
                                     .values = std::vector<float>(initial.size())};
        std::memcpy(parameter.values.data(), record + asset.parameter_word(i), initial.size_bytes());
        // One that the game leaves alone is to follow the artist's default.
        if (!std::ranges::equal(parameter.values, initial))
            sample.parameters.push_back(std::make_shared<rplink::ParameterT>(std::move(parameter)));
    }
}

/// Those that were heard in the steps which have ended since that time.
void add_messages(const Pool& pool, uint32_t slot, double since, rplink::SampleT& sample) {
    const double step = pool.asset().root().step();
    const auto steps_by = [&](double seconds) { return std::floor(seconds / step + 1e-6); };
    for (const runtime::Mailbox::Letter& letter : pool.script->letters(slot)) {
        if (letter.step < steps_by(since) || letter.step >= steps_by(sample.seconds) ||
            letter.ear >= runtime::count_messages(pool.asset()))
            continue;
        sample.messages.push_back(std::make_shared<rplink::ScriptMessageT>(rplink::ScriptMessageT{
            .name = text_of(pool.asset().script()->ears()->Get(letter.ear)->name()), .seconds = letter.step * step}));
    }
}

}  // namespace

void OfferedAssets::offer(const std::string& name, rp_asset asset) {
    std::erase_if(assets_, [&](const auto& entry) { return context_->assets.find(entry.second.id) == nullptr; });
    assets_[printable(name)] = asset;
}

rp_asset OfferedAssets::handle_of(const std::string& effect) const {
    const auto found = assets_.find(effect);
    return found == assets_.end() ? rp_asset{} : found->second;
}

rplink::VerdictT OfferedAssets::replace(const std::string& effect, const std::string& asset) {
    const rp_asset handle = handle_of(effect);
    if (context_->assets.find(handle.id) == nullptr) {
        std::string others;
        for (const auto& [name, other] : assets_) {
            if (context_->assets.find(other.id) != nullptr)
                others += (others.empty() ? "; it has \"" : ", \"") + name + '"';
        }
        return {.problem = "the game has no effect \"" + effect + '"' + others};
    }
    bool kept_particles = false;
    runtime::Owned<Asset> last;
    if (runtime::tune_asset(context_, handle, asset.data(), asset.size(), kept_particles, last) != RP_OK)
        return {.problem = rp_context_error(context_)};
    on_replaced_(handle, kept_particles);
    return {.kept_particles = kept_particles};
}

rplink::ReportT OfferedAssets::report(const std::string& effect) {
    rplink::ReportT report;
    const Asset* asset = context_->assets.find(handle_of(effect).id);
    for (uint32_t system = 0; asset != nullptr && system < asset->system_count(); ++system)
        report.systems.push_back(std::make_shared<rplink::SystemCountT>(
            rplink::SystemCountT{.name = printable(text_of(asset->system(system).name()))}));
    each_pool(context_, asset, [&](const Pool& pool) {
        pool.each_instance([&](uint32_t slot, const Pool::Instance&) {
            ++report.instances;
            for (uint32_t system = 0; system < report.systems.size(); ++system) {
                const runtime::Tally tally = pool.simulation->tally(system, slot);
                report.systems[system]->living += tally.living;
                report.systems[system]->dropped += tally.dropped;
                report.systems[system]->capacity += pool.capacity(system);
            }
        });
    });
    return report;
}

Target::Times OfferedAssets::times(const std::string& effect) {
    Times sum;
    each_pool(context_, context_->assets.find(handle_of(effect).id), [&](const Pool& pool) {
        sum = {sum.cpu_seconds + pool.cpu_seconds, sum.gpu_seconds + pool.simulation->gpu_seconds()};
    });
    return sum;
}

std::optional<rplink::SampleT> OfferedAssets::sample(const std::string& effect, Subject& subject) {
    if (!subject.seconds) subject.instance = newest_instance(context_, context_->assets.find(handle_of(effect).id));
    runtime::InstanceRef found;
    if (subject.instance == 0 || runtime::find(context_, rp_instance{subject.instance}, found) != RP_OK)
        return std::nullopt;
    const auto& [pool, slot] = found;
    const Pool::Instance& instance = pool->instance(slot);
    if (instance.is_finished) return std::nullopt;
    rplink::SampleT sample;
    sample.seed = pool->header(slot).seed;
    sample.seconds = pool->seconds_played(slot);
    sample.transform = shifted(*pool, instance.from);
    sample.teleports = instance.teleports;
    sample.is_stopped = instance.stopped_after >= 0;
    add_settings(*pool, slot, sample);
    if (pool->script) add_messages(*pool, slot, subject.seconds.value_or(0), sample);
    return sample;
}

}  // namespace rparticle::link
