// One frame of the CPU pools, as streams and draws for a renderer of the host's.
#pragma once

#include "cpu/sorting.h"
#include "drawing/draw_order.h"
#include "drawing/view.h"
#include "rpfx/streams.h"

namespace rparticle::runtime {

inline uint32_t attributes_of(const rpfx::System& system, const rpfx::Renderer& renderer) {
    return rpfx::stream_attributes(system.particle_words(), renderer.reads_others());
}

class HostFrame final : public Drawing {
public:
    struct Draw {
        uint32_t view;
        Turn turn;
        rp_draw call;
    };

    struct View {
        ViewFacts facts;
        rpfx::ViewConstants constants{};
        std::span<const Draw> draws;
    };

    explicit HostFrame(rp_context& context) : context_(context) {}

    /// The views have no fault.
    rp_result prepare(rp_stream_form form, const rp_view* views, uint32_t view_count);

    [[nodiscard]] std::span<const View> views() const { return {views_.data(), view_count_}; }
    [[nodiscard]] rp_words words() const { return {words_.room.data(), words_.used}; }
    [[nodiscard]] rp_words attributes() const { return {attributes_.room.data(), attributes_.used}; }

private:
    /// It has room for the fullest frame, so that none allocates.
    struct Stream {
        Array<uint32_t> room;
        uint32_t used = 0;

        /// These return where the new words start.
        uint32_t take(size_t count) { return std::exchange(used, static_cast<uint32_t>(used + count)); }
        uint32_t append(std::span<const uint32_t> words);
    };

    struct Sizes {
        uint64_t words = 0;
        uint64_t attributes = 0;
        uint64_t draws = 0;
    };

    /// What a sort made for one view.
    struct List {
        uint32_t at = 0;
        uint32_t count = 0;
        std::optional<uint32_t> attributes_at;
    };

    class PoolState;
    struct SystemJob;

    rp_result make_room(Pool& pool, rp_stream_form form, uint32_t view_count, Sizes& sizes);
    void add_pool(const Pool& pool);
    void add_system(SystemJob& job);
    void add_pages(SystemJob& job);
    void add_lists(const SystemJob& job, uint32_t view);
    void add_draw(SystemJob& job, uint32_t view, uint32_t index);
    /// Appends the particles of a list, or without one all in the order that they are stored, and returns where.
    uint32_t add_attributes(const Crowd& crowd, const List* list, uint32_t stride);

    rp_context& context_;
    rp_stream_form form_ = RP_STREAMS_BUFFERS;
    Stream words_;
    Stream attributes_;
    Array<Draw> draws_;
    size_t draw_count_ = 0;
    std::array<View, RP_MAX_VIEWS> views_;
    uint32_t view_count_ = 0;
    /// These serve one system after another.
    Array<rpfx::Group> page_table_;
    Array<List> lists_;
    SortScratch scratch_;
};

}  // namespace rparticle::runtime
