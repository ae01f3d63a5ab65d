// The C API: snapshots. After their header come the instance's progress, anchors, record and script; for each system
// its state, its counts and its particles, in pages from the oldest on; and the queues between systems.
#include "core/context.h"
#include "core/ring.h"
#include "rpfx/container.h"

using namespace rparticle::runtime;
using rpfx::page_lanes;

namespace {

struct Header {
    std::array<char, 4> magic = {'R', 'P', 'S', 'N'};
    /// Rises with any change to what follows.
    uint32_t version = 1;
    uint32_t asset_checksum = 0;
    uint32_t body_checksum = 0;
};

size_t page_bytes(const Pool& pool, uint32_t system) {
    return size_t{pool.asset().system(system).particle_words()} * page_lanes * sizeof(uint32_t);
}

uint32_t pages_of(uint32_t particles) {
    return (particles + page_lanes - 1) / page_lanes;
}

/// Without a target, it only counts.
struct Writer {
    uint8_t* target = nullptr;
    size_t size = sizeof(Header);

    void put(const void* bytes, size_t count) {
        if (target != nullptr && count > 0) std::memcpy(target + size, bytes, count);
        size += count;
    }

    void put_particles(const Pool& pool, uint32_t system, const rpfx::Ring& ring, const uint32_t* words) {
        const uint32_t particle_words = pool.asset().system(system).particle_words();
        const size_t bytes = pages_of(ring.count) * page_bytes(pool, system);
        if (target != nullptr) std::fill_n(target + size, bytes, 0);
        for (uint32_t index = 0; index < ring.count && target != nullptr; ++index) {
            const uint32_t* from = words + address_of(ring, slot_of(ring, index), particle_words);
            uint8_t* to = target + size + address_of({}, index, particle_words) * sizeof(uint32_t);
            for (size_t word = 0; word < particle_words; ++word)
                std::memcpy(to + word * page_lanes * sizeof(uint32_t), from + word * page_lanes, sizeof(uint32_t));
        }
        size += bytes;
    }

    /// False if the particles cannot be seen.
    bool put_instance(const Pool& pool, uint32_t slot) {
        const Asset& asset = pool.asset();
        const Pool::Progress& progress = pool.instance(slot);
        put(&progress, sizeof progress);
        put(pool.anchors(slot).data(), pool.anchors(slot).size_bytes());
        put(pool.record(slot), asset.record_words() * sizeof(uint32_t));
        if (pool.script) put(pool.script->history(slot).data(), pool.script->history(slot).size_bytes());
        const uint32_t* inbox = nullptr;
        for (uint32_t system = 0; system < asset.system_count(); ++system) {
            const std::optional<ParticleView> view = pool.simulation->view(system);
            if (!view) return false;
            const rpfx::Ring ring = view->rings[slot].epoch == pool.epoch(slot) ? view->rings[slot] : rpfx::Ring{};
            const rpfx::Ring counts{.count = ring.count, .born = ring.born, .dropped = ring.dropped};
            put(pool.state(system, slot).data(), pool.state(system, slot).size_bytes());
            put(&counts, sizeof counts);
            put_particles(pool, system, ring, view->words);
            inbox = view->inbox;
        }
        for (uint32_t queue = 0; queue < asset.queue_count(); ++queue) {
            rpfx::QueueHeader header{};
            const uint32_t* words = inbox == nullptr ? nullptr : inbox + pool.queue_address(queue, slot);
            if (words != nullptr) std::memcpy(&header, words, sizeof header);
            if (header.epoch != pool.epoch(slot) || is_for_game(asset.queue(queue)) ||
                asset.queue(queue).is_for_script())
                header = {};
            put(&header, sizeof header);
            if (header.events > 0)
                put(words + rpfx::words_of<rpfx::QueueHeader>,
                    size_t{header.events} * asset.queue(queue).words() * sizeof(uint32_t));
        }
        return true;
    }
};

/// Goes through a snapshot twice: to see that it fits, and then to apply it.
struct Reader {
    Pool& pool;
    uint32_t slot;
    std::span<const uint8_t> rest;
    bool applies;
    bool fits = true;

    std::span<const uint8_t> take(size_t count) {
        fits = fits && count <= rest.size();
        const std::span<const uint8_t> taken = rest.first(fits ? count : 0);
        rest = rest.subspan(taken.size());
        return taken;
    }

    void take_into(void* target, size_t count, bool wanted) {
        const std::span<const uint8_t> taken = take(count);
        if (wanted && !taken.empty()) std::memcpy(target, taken.data(), count);
    }

    void write(uint32_t system, rpfx::Binding buffer, size_t word, const void* bytes, size_t count) const {
        if (!applies || count == 0) return;
        pool.each_simulation(
            [&](Simulation& each) { each.write(system, buffer, word, {static_cast<const uint8_t*>(bytes), count}); });
    }

    void read_system(uint32_t system) {
        take_into(pool.state(system, slot).data(), pool.state(system, slot).size_bytes(), applies);
        rpfx::Ring counts{};
        take_into(&counts, sizeof counts, true);
        // After a retune, more can be alive than the capacity.
        fits = fits && counts.count <= (pool.ring_pages(system) - 1) * page_lanes;
        const rpfx::Ring ring{.count = counts.count,
                              .born = counts.born,
                              .dropped = counts.dropped,
                              .first_page = slot * pool.ring_pages(system),
                              .slots = pool.ring_pages(system) * page_lanes,
                              .epoch = pool.epoch(slot)};
        const std::span<const uint8_t> pages = take(pages_of(ring.count) * page_bytes(pool, system));
        write(system, rpfx::Binding::Rings, size_t{slot} * rpfx::words_of<rpfx::Ring>, &ring, sizeof ring);
        write(system, rpfx::Binding::Particles, address_of(ring, 0, pool.asset().system(system).particle_words()),
              pages.data(), pages.size());
    }

    void read_queue(uint32_t queue) {
        rpfx::QueueHeader header{};
        take_into(&header, sizeof header, true);
        fits = fits && header.events <= pool.queue(queue).capacity;
        header.epoch = pool.epoch(slot);
        const std::span<const uint8_t> events =
            take(size_t{header.events} * pool.asset().queue(queue).words() * sizeof(uint32_t));
        const size_t address = pool.queue_address(queue, slot);
        write(0, rpfx::Binding::Inbox, address, &header, sizeof header);
        write(0, rpfx::Binding::Inbox, address + rpfx::words_of<rpfx::QueueHeader>, events.data(), events.size());
    }

    bool read_instance() {
        const uint32_t epoch = pool.epoch(slot);
        // Not in place: the rest of an instance may lie in this part's padding.
        Pool::Progress progress;
        take_into(&progress, sizeof progress, true);
        take_into(pool.anchors(slot).data(), pool.anchors(slot).size_bytes(), applies);
        take_into(pool.record(slot), pool.asset().record_words() * sizeof(uint32_t), applies);
        if (pool.script) take_into(pool.script->history(slot).data(), pool.script->history(slot).size_bytes(), applies);
        if (applies) {
            static_cast<Pool::Progress&>(pool.instance(slot)) = progress;
            rpfx::InstanceHeader header = pool.header(slot);
            header.epoch = epoch;
            pool.set_header(slot, header);
            pool.next_epoch(slot);
            pool.describe_origin(slot);
        }
        for (uint32_t system = 0; system < pool.asset().system_count(); ++system) read_system(system);
        for (uint32_t queue = 0; queue < pool.asset().queue_count(); ++queue) read_queue(queue);
        return fits && rest.empty();
    }
};

}  // namespace

rp_result rp_instance_snapshot(rp_context* context, rp_instance instance, void* bytes, size_t capacity, size_t* size) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    RP_TRY(require(context, size, "size"));
    Errors& errors = context->services.errors;
    Writer counter;
    if (!counter.put_instance(*found.pool, found.slot))
        return errors.fail(RP_ERROR_STATE, "a Vulkan pool can be read only after rp_vk_read_back()");
    *size = counter.size;
    if (capacity == 0) return RP_OK;
    RP_TRY(require(context, bytes, "bytes"));
    if (capacity < *size)
        return errors.fail(RP_ERROR_ARGUMENT, "the snapshot needs %zu bytes, not %zu", *size, capacity);
    Writer writer{static_cast<uint8_t*>(bytes)};
    writer.put_instance(*found.pool, found.slot);
    const Header header{.asset_checksum = found.pool->asset().checksum(),
                        .body_checksum = rpfx::checksum({writer.target + sizeof header, *size - sizeof header})};
    std::memcpy(bytes, &header, sizeof header);
    return RP_OK;
}

rp_result rp_instance_restore(rp_context* context, rp_instance instance, const void* bytes, size_t size) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    RP_TRY(require(context, bytes, "bytes"));
    Errors& errors = context->services.errors;
    Header header{.magic = {}};
    if (size >= sizeof header) std::memcpy(&header, bytes, sizeof header);
    if (header.magic != Header().magic) return errors.fail(RP_ERROR_ARGUMENT, "this is not a snapshot");
    const std::span body(static_cast<const uint8_t*>(bytes) + sizeof header, size - sizeof header);
    if (header.version != Header().version || header.asset_checksum != found.pool->asset().checksum())
        return errors.fail(RP_ERROR_INCOMPATIBLE, "the snapshot is of another asset, or from another runtime");
    if (header.body_checksum != rpfx::checksum(body))
        return errors.fail(RP_ERROR_ARGUMENT, "the snapshot is damaged: its checksum does not match");
    if (!Reader{*found.pool, found.slot, body, false}.read_instance())
        return errors.fail(RP_ERROR_INCOMPATIBLE, "the snapshot holds more than the pool has room for");
    RP_TRY(found.pool->simulation->check_can_work(errors));
    Reader{*found.pool, found.slot, body, true}.read_instance();
    return RP_OK;
}
