// Highway compiles this file once for each instruction set.
#include "cpu/depth_keys.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/depth_keys.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rparticle::runtime::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using rpfx::page_lanes;

constexpr size_t line_words = 16;
constexpr size_t pages_fetched_ahead = 4;
constexpr hn::CappedTag<uint32_t, line_words> du;
constexpr hn::CappedTag<int32_t, line_words> di;
constexpr hn::CappedTag<float, line_words> df;
using Floats = hn::Vec<decltype(df)>;
using Words = hn::Vec<decltype(du)>;

/// How far ahead a stored position is: `offset`, plus its product with `slope`.
struct DepthPlane {
    std::array<float, 3> slope{};
    float offset = 0;
    float rewind = 0;

    DepthPlane() = default;
    DepthPlane(const rpfx::InstanceHeader& header, const Sight& sight, bool is_local)
        : slope(sight.forward), rewind(header.rewind) {
        rpfx::Pose inverse = header.pose_end;
        inverse.rotation[3] = -inverse.rotation[3];
        if (is_local) slope = vector_from(inverse, sight.forward);
        for (size_t i = 0; i < 3; ++i)
            offset += sight.forward[i] * (header.origin[i] - sight.eye[i] + (is_local ? inverse.position[i] : 0));
    }

    [[nodiscard]] HWY_INLINE Floats term(const uint32_t* rows, size_t axis) const {
        return hn::Mul(hn::Set(df, slope[axis]), hn::BitCast(df, hn::LoadU(du, rows + axis * page_lanes)));
    }

    /// For one vector of three rows. Nothing is fused, since not every instruction set can.
    [[nodiscard]] HWY_INLINE Floats product(const uint32_t* rows) const {
        return hn::Add(hn::Add(term(rows, 0), term(rows, 1)), term(rows, 2));
    }
};

HWY_INLINE Words depth_key(Floats depth) {
    const Words is_behind = hn::BitCast(du, hn::BroadcastSignBit(hn::BitCast(di, depth)));
    return hn::Xor(hn::BitCast(du, depth), hn::AndNot(is_behind, hn::Set(du, INT32_MAX)));
}

HWY_INLINE void fetch_three_rows(const uint32_t* rows) {
    HWY_UNROLL(12)
    for (size_t word = 0; word < size_t{3} * page_lanes; word += line_words) hwy::Prefetch(rows + word);
}

}  // namespace

KeyRange write_depth_keys(const Crowd& crowd, int32_t motion_word, const Sight& sight, uint32_t* keys) {
    const size_t page_words = size_t{crowd.system.particle_words()} * page_lanes;
    const auto groups = crowd.groups;
    DepthPlane plane;
    Words least = hn::Set(du, UINT32_MAX);
    Words most = hn::Zero(du);
    for (size_t index = 0; index < groups.size(); ++index, keys += page_lanes) {
        const rpfx::Group group = groups[index];
        if (index == 0 || group.instance != groups[index - 1].instance)
            plane = {crowd.pool.drawn_header(group.instance), sight, crowd.system.is_local()};
        const bool rewinds = motion_word >= 0 && plane.rewind > 0;
        const size_t to_motion = rewinds ? static_cast<size_t>(motion_word) * page_lanes : 0;
        if (index + pages_fetched_ahead < groups.size()) {
            const uint32_t* later = crowd.view.words + groups[index + pages_fetched_ahead].page * page_words;
            fetch_three_rows(later);
            if (rewinds) fetch_three_rows(later + to_motion);
        }
        const uint32_t* positions = crowd.view.words + group.page * page_words;
        for (uint32_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
            Floats depth = hn::Add(plane.product(positions + lane), hn::Set(df, plane.offset));
            if (rewinds)
                depth = hn::Sub(depth, hn::Mul(plane.product(positions + to_motion + lane), hn::Set(df, plane.rewind)));
            const Words key = depth_key(depth);
            hn::Store(key, du, keys + lane);
            const auto end = static_cast<int32_t>(group.end_lane());
            const auto first = static_cast<int32_t>(group.first_lane());
            const auto lanes = hn::Add(hn::Iota(di, 0), hn::Set(di, static_cast<int32_t>(lane)));
            const auto lives =
                hn::RebindMask(du, hn::AndNot(hn::Lt(lanes, hn::Set(di, first)), hn::Lt(lanes, hn::Set(di, end))));
            least = hn::IfThenElse(lives, hn::Min(least, key), least);
            most = hn::IfThenElse(lives, hn::Max(most, key), most);
        }
    }
    return {hn::GetLane(hn::MinOfLanes(du, least)), hn::GetLane(hn::MaxOfLanes(du, most))};
}

}  // namespace rparticle::runtime::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rparticle::runtime {

HWY_EXPORT(write_depth_keys);

KeyRange find_depth_keys(const Crowd& crowd, const rpfx::Sort& sort, const Sight& sight, uint32_t* keys) {
    return HWY_DYNAMIC_DISPATCH(write_depth_keys)(crowd, sort.motion_word(), sight, keys);
}

}  // namespace rparticle::runtime
#endif
