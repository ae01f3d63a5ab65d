// The context behind the C API, and the checks that its functions share.
#pragma once

#include <bit>

#include "core/deferral.h"
#include "core/sized.h"

namespace rparticle::runtime {

/// A handle's upper half is its generation; the lower half says where to look.
inline uint64_t make_id(uint32_t generation, uint32_t place) {
    return uint64_t{generation} << 32 | place;
}

inline rp_instance make_instance(uint32_t generation, uint32_t pool_index, uint32_t slot) {
    return {make_id(generation, pool_index << 16 | slot)};
}

template <class T>
class Registry {
public:
    static constexpr uint32_t max_size = 1U << 16;

    struct Entry {
        Owned<T> object;
        uint32_t generation = 0;
    };

    rp_result add(Owned<T> object, uint32_t generation, Services& services, uint64_t& id) {
        uint32_t index = 0;
        while (index < entries_.size() && entries_[index].object) ++index;
        if (index == max_size)
            return services.errors.fail(RP_ERROR_LIMIT, "a context holds %u of these at most", max_size);
        if (!entries_.grow(services.allocator, std::bit_ceil(index + 1))) return services.errors.out_of_memory();
        entries_[index] = {std::move(object), generation};
        id = make_id(generation, index);
        return RP_OK;
    }

    [[nodiscard]] T* at(uint32_t index) const {
        return index < entries_.size() ? entries_[index].object.get() : nullptr;
    }

    [[nodiscard]] T* find(uint64_t id) const {
        const auto index = static_cast<uint32_t>(id);
        return at(index) != nullptr && entries_[index].generation == id >> 32 ? at(index) : nullptr;
    }

    /// Of an object that it holds. It searches.
    [[nodiscard]] uint64_t id_of(const T& object) const {
        uint32_t index = 0;
        while (at(index) != &object) ++index;
        return make_id(entries_[index].generation, index);
    }

    /// Its handle then stands for the other, or for nothing.
    Owned<T> exchange(uint32_t index, Owned<T> other) {
        return std::exchange(entries_[index].object, std::move(other));
    }

    template <class Visit>
    void visit(Visit visit) const {
        for (const Entry& entry : entries_) {
            if (entry.object) visit(*entry.object);
        }
    }

    /// Calls `visit` with each object until it fails.
    template <class Visit>
    [[nodiscard]] rp_result each(Visit visit) const {
        for (const Entry& entry : entries_) {
            if (entry.object) RP_TRY(visit(*entry.object));
        }
        return RP_OK;
    }

private:
    Array<Entry> entries_;
};

/// The Vulkan back end, as the core sees it.
class Gpu {
public:
    Gpu() = default;
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    virtual ~Gpu() = default;

    virtual rp_result attach_simulation(Pool& pool) = 0;
    /// Destroys a pool once the frames that may use it have finished.
    virtual void retire(Owned<Pool> pool) = 0;
};

struct InstanceRef {
    Pool* pool = nullptr;
    uint32_t slot = 0;
};

}  // namespace rparticle::runtime

struct rp_context {  // NOLINT(readability-identifier-naming): named by the C API
    // Declared so that pools go first, before what they refer to.
    rparticle::runtime::Services services;
    rparticle::runtime::Owned<rparticle::runtime::Gpu> gpu;
    rparticle::runtime::Registry<rparticle::runtime::Asset> assets;
    rparticle::runtime::Registry<rparticle::runtime::Pool> pools;
    /// What rp_draws_prepare() made last.
    rparticle::runtime::Owned<rparticle::runtime::Drawing> host_frame;
    rparticle::runtime::Deferral deferral;
    double max_frame_seconds = 0;
    uint64_t budget = 0;
    uint32_t last_generation = 0;

    uint32_t next_generation() { return last_generation = std::max(last_generation + 1, 1U); }
};

namespace rparticle::runtime {

/// These fail on a null context as well as on a stale handle. A pool that owes time first makes it up.
rp_result find(rp_context* context, rp_asset handle, Asset*& asset);
rp_result find(rp_context* context, rp_pool handle, Pool*& pool);
rp_result find(rp_context* context, rp_instance handle, InstanceRef& instance);
/// For what can be staged.
rp_result find_without_waiting(rp_context* context, rp_instance handle, InstanceRef& instance);
/// Has every pool make up what it owes.
rp_result require_idle(rp_context* context);

rp_result check_seconds(rp_context* context, double seconds);
/// Checks it, and takes it to the space that pools keep theirs in.
rp_result take_transform(rp_context* context, const rp_transform* given, rp_transform& own);
/// `name` is null if the host gave a handle.
rp_result not_found(rp_context* context, const char* kind, const char* name);
rp_result load_asset(rp_context* context, const void* bytes, size_t size, Owned<Asset>& asset);

/// For the live link: as rp_asset_reload(), but if only numbers differ, the particles live on. The caller gets the last
/// build.
rp_result tune_asset(rp_context* context, rp_asset asset, const void* bytes, size_t size, bool& kept_particles,
                     Owned<Asset>& last);

/// Calls `apply(pool, slot)`.
template <class Change>
rp_result change(rp_context* context, rp_instance instance, Change apply) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    apply(*found.pool, found.slot);
    found.pool->bounds_are_stale = true;
    return RP_OK;
}

inline rp_result require(rp_context* context, const void* pointer, const char* name) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    return pointer != nullptr ? RP_OK : context->services.errors.fail(RP_ERROR_ARGUMENT, "'%s' is null", name);
}

inline rp_result check_index(rp_context* context, const char* kind, uint32_t index, uint32_t count) {
    if (index < count) return RP_OK;
    return context->services.errors.fail(RP_ERROR_ARGUMENT, "there is no %s %u: there are %u", kind, index, count);
}

template <class Struct>
rp_result require_sized(rp_context* context, const Struct* given, const char* name) {
    RP_TRY(require(context, given, name));
    if (given->struct_size >= sizeof given->struct_size) return RP_OK;
    return context->services.errors.fail(RP_ERROR_ARGUMENT, "'%s' has no struct_size", name);
}

template <class Struct>
rp_result write_sized(rp_context* context, Struct whole, Struct* target) {
    RP_TRY(require_sized(context, target, "the result"));
    write_nth_sized(whole, target, 0);
    return RP_OK;
}

}  // namespace rparticle::runtime
