#include "cpu/plan.h"

#include <hwy/cache_control.h>

#include <algorithm>

namespace rparticle::runtime {

using rpfx::page_lanes;

void Plan::adopt(const native::Kernels& kernels) {
    for (const native::Kernel& kernel : std::span(kernels.items, kernels.count)) {
        if (is_built() && kernel.hash == hash_) native_ = kernel.run;
    }
}

void Plan::run(const Buffers& buffers, uint32_t first, uint32_t end, uint32_t* scratch, RunOptions options) const {
    if (first == end) return;
    if (native_ != nullptr) {
        std::array<native::Buffer, std::tuple_size_v<Buffers>> plain{};
        for (size_t i = 0; i < plain.size(); ++i) plain[i] = {buffers[i].data(), buffers[i].size()};
        native_({plain.data(), first, end, options.last_lanes, scratch, options.on_done, options.user});
        return;
    }
    Machine machine{.local_words = local_words_,
                    .locals = scratch + locals_at(),
                    .buffers = &buffers,
                    .is_alone = options.is_alone};
    for (Page& page : machine.pages) page[Constants] = constants_.data();
    for (machine.batch_start = first; machine.batch_start < end; machine.batch_start += batch_groups) {
        const uint32_t batch_size = std::min(batch_groups, end - machine.batch_start);
        machine.page_count = 1;
        machine.lanes = batch_size;
        machine.pages[0][Uniforms] = scratch;
        for (const Step& step : std::span(steps_.data(), batch_steps_)) step.run(&step, machine);

        machine.lanes = page_lanes;
        for (uint32_t done = 0; done < batch_size; done += machine.page_count) {
            machine.page_count = std::min(chunk_pages_, batch_size - done);
            run_chunk(machine, done, scratch);
            const uint32_t start = machine.batch_start + done;
            if (options.on_done != nullptr) options.on_done(options.user, start, start + machine.page_count);
        }
    }
}

void Plan::run_chunk(Machine& machine, uint32_t first_in_batch, uint32_t* scratch) const {
    constexpr size_t line_words = memory_alignment / sizeof(uint32_t);
    std::span<const uint32_t> ahead;
    for (uint32_t i = 0; i < machine.page_count; ++i) {
        machine.pages[i][Registers] = scratch + uniform_words_ + size_t{i} * register_words_;
        machine.pages[i][Uniforms] = scratch + first_in_batch + i;
    }
    for (uint32_t index = 0; index < stream_count_; ++index) {
        const Stream& stream = streams_[index];
        const std::span<uint32_t> buffer = (*machine.buffers)[stream.buffer];
        size_t end = 0;
        for (uint32_t i = 0; i < machine.page_count; ++i) {
            const size_t start = scratch[stream.start + first_in_batch + i];
            end = start + stream.block_words;
            machine.pages[i][FirstStream + index] = end <= buffer.size() ? &buffer[start] : scratch + spare_block_at();
        }
        // A ring's pages mostly follow each other.
        if (index == fetched_stream_ && end <= buffer.size())
            ahead = buffer.subspan(end, std::min(size_t{chunk_pages_} * stream.block_words, buffer.size() - end));
    }

    // Fetching the next chunk is spread over the steps, so that memory and arithmetic are busy at once.
    const Step* step = steps_.data() + batch_steps_;
    const Step* const end = step + chunk_steps_;
    const size_t share = (ahead.size() / line_words / (chunk_steps_ + 1) + 1) * line_words;
    for (size_t fetched = 0; fetched < ahead.size() && step != end; step = step->run(step, machine)) {
        for (const size_t stop = std::min(fetched + share, ahead.size()); fetched < stop; fetched += line_words)
            hwy::Prefetch(&ahead[fetched]);
    }
    while (step != end) step = step->run(step, machine);
}

}  // namespace rparticle::runtime
