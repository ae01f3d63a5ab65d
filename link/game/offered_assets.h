#pragma once

#include <rparticle/rparticle.h>

#include "tuning/receiver.h"

namespace rparticle::link {

/// The assets of a game's context. It is built with the runtime, and looks into its pools.
class OfferedAssets final : public Target {
public:
    using Listener = std::function<void(rp_asset, bool kept_particles)>;

    OfferedAssets(rp_context* context, Listener on_replaced)
        : context_(context), on_replaced_(std::move(on_replaced)) {}

    void offer(const std::string& name, rp_asset asset);

    rplink::VerdictT replace(const std::string& effect, const std::string& asset) override;
    rplink::ReportT report(const std::string& effect) override;
    Times times(const std::string& effect) override;
    std::optional<rplink::SampleT> sample(const std::string& effect, Subject& subject) override;

private:
    /// One that names nothing, if there is none.
    [[nodiscard]] rp_asset handle_of(const std::string& effect) const;

    rp_context* context_;
    Listener on_replaced_;
    std::map<std::string, rp_asset> assets_;
};

}  // namespace rparticle::link
