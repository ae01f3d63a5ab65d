// The C API of the link.
#include <rparticle/rparticle_link.h>

#include "core/context.h"
#include "game/offered_assets.h"

using namespace rparticle;

namespace {

std::string text_or(const char* text, const char* otherwise) {
    return text == nullptr ? otherwise : text;
}

/// No exception may reach a C caller.
template <class Work>
rp_result guarded(rp_context* context, const Work& work) {
    runtime::Errors& errors = context->services.errors;
    try {
        work();
        return RP_OK;
    } catch (const std::bad_alloc&) {
        return errors.out_of_memory();
    } catch (const std::invalid_argument& error) {
        return errors.fail(RP_ERROR_ARGUMENT, error.what());
    } catch (const std::exception& error) {
        return errors.fail(RP_ERROR_STATE, error.what());
    }
}

}  // namespace

struct rp_link {  // NOLINT(readability-identifier-naming): named by the C API
    explicit rp_link(const rp_link_desc& given)
        : desc(given),
          node({text_or(desc.name, "game"), rplink::Role::Game, text_or(desc.token, ""),
                desc.timeout_seconds == 0 ? link::Node::Settings().timeout_seconds : desc.timeout_seconds}),
          address(node.listen(link::Address::parse(text_or(desc.address, ""))).text()),
          assets(desc.context,
                 [this](rp_asset asset, bool kept_particles) {
                     if (desc.replaced != nullptr) desc.replaced(desc.user, asset, kept_particles ? 1 : 0);
                 }),
          receiver(node, assets, [this](const std::string& sentence) { log(sentence); }) {}

    void log(const std::string& sentence) const {
        if (desc.log != nullptr && !sentence.empty()) desc.log(desc.user, sentence.c_str());
    }

    void poll() {
        for (const link::Event& event : node.poll()) {
            log(event.sentence());
            receiver.take(event);
        }
        receiver.serve();
    }

    const rp_link_desc desc;
    link::Node node;
    const std::string address;
    link::OfferedAssets assets;
    link::Receiver receiver;
};

rp_result rp_link_create(const rp_link_desc* desc, rp_link** link) {
    if (desc == nullptr || desc->struct_size < sizeof desc->struct_size) return RP_ERROR_ARGUMENT;
    const rp_link_desc given = runtime::read_sized(desc);
    RP_TRY(runtime::require(given.context, static_cast<const void*>(link), "link"));
    const bool is_in_range = given.timeout_seconds >= 1 && given.timeout_seconds <= 1e6;
    if (given.timeout_seconds != 0 && !is_in_range)
        return given.context->services.errors.fail(RP_ERROR_ARGUMENT, "a timeout runs from 1 to 1,000,000 s");
    return guarded(given.context, [&] { *link = new rp_link(given); });
}

void rp_link_destroy(rp_link* link) {
    delete link;
}

const char* rp_link_address(const rp_link* link) {
    return link == nullptr ? "" : link->address.c_str();
}

rp_result rp_link_offer(rp_link* link, const char* name, rp_asset asset) {
    if (link == nullptr) return RP_ERROR_ARGUMENT;
    runtime::Asset* found = nullptr;
    RP_TRY(runtime::require(link->desc.context, name, "name"));
    RP_TRY(runtime::find(link->desc.context, asset, found));
    return guarded(link->desc.context, [&] { link->assets.offer(name, asset); });
}

rp_result rp_link_poll(rp_link* link) {
    return link == nullptr ? RP_ERROR_ARGUMENT : guarded(link->desc.context, [&] { link->poll(); });
}
