#include "targets/stream_shader.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <stdexcept>

#include "rpfx/streams.h"
#include "targets/declarations.h"

namespace rparticle {
namespace {

using rpfx::Binding;
using rpfx::Slot;
using rpfx::StreamConstants;

/// Where the words of a storage buffer have gone.
struct Run {
    Slot stream = Slot::FrameWords;
    /// The offset of the constant that says where they start, unless that is the stream's start.
    std::optional<uint32_t> start;
};

Run run_of(uint32_t set, uint32_t binding) {
    // The lists are found by offsets already.
    if (set == rpfx::order_set) return {};
    switch (static_cast<Binding>(binding)) {
        case Binding::Groups: return {.start = offsetof(StreamConstants, groups_at)};
        case Binding::Instances: return {.start = offsetof(StreamConstants, instances_at)};
        case Binding::Table: return {.start = offsetof(StreamConstants, table_at)};
        case Binding::Particles: return {.start = offsetof(StreamConstants, particles_at)};
        case Binding::Shared: return {.stream = Slot::AssetWords};
        default: throw std::runtime_error("a render shader reads a buffer that only simulation has");
    }
}

class Rewriter {
public:
    Rewriter(std::span<const uint32_t> spirv, StreamStorage storage)
        : spirv_(spirv), all_(parse_spirv(spirv)), storage_(storage), declarations_(spirv[spirv_id_bound_word]) {
        std::map<SpirvId, std::map<uint32_t, uint32_t>> decorations;
        for (const SpirvInstruction& one : all_) {
            declarations_.note(one);
            if (one.op == spv::OpDecorate && one.arguments.size() == 3)
                decorations[one.arguments[0]][one.arguments[1]] = one.arguments[2];
            if (one.op != spv::OpVariable) continue;
            if (one.arguments[0] == spv::StorageClassPushConstant) push_constants_ = one.result;
            const uint32_t set = decorations[one.result][spv::DecorationDescriptorSet];
            if (one.arguments[0] == spv::StorageClassUniform && set != rpfx::view_set)
                buffers_[one.result] = run_of(set, decorations[one.result][spv::DecorationBinding]);
        }
        uint_ = declarations_.declare(spv::OpTypeInt, 0, {32, 0});
    }

    Encoded rewrite() {
        const auto types = std::ranges::find_if(all_, [](const SpirvInstruction& one) {
            return one.op >= spv::OpTypeVoid && one.op <= spv::OpTypeFunction;
        });
        const auto function = std::ranges::find(all_, spv::OpFunction, &SpirvInstruction::op);
        for (const SpirvInstruction& one : std::span(function, all_.end())) add_code(one);

        Encoded out(spirv_.begin(), spirv_.begin() + spirv_header_words);
        out[spirv_id_bound_word] = declarations_.id_bound();
        for (const SpirvInstruction& one : std::span(all_.begin(), function)) {
            if (&one == &*types) out.insert(out.end(), decorations_.begin(), decorations_.end());
            if (!is_replaced(one.op == spv::OpDecorate ? one.arguments[0] : one.result))
                encode(out, one.op, one.type, one.result, one.arguments);
        }
        for (const Encoded* part : std::array<const Encoded*, 3>{&declarations_.words(), &globals_, &code_})
            out.insert(out.end(), part->begin(), part->end());
        return out;
    }

private:
    [[nodiscard]] bool is_replaced(SpirvId id) const { return buffers_.contains(id) || id == push_constants_; }

    void add_code(const SpirvInstruction& one) {
        const bool is_chain = one.op == spv::OpAccessChain || one.op == spv::OpInBoundsAccessChain;
        if (is_chain && is_replaced(one.arguments[0])) {
            chains_[one.result] = one.arguments;
        } else if (one.op == spv::OpLoad && chains_.contains(one.arguments[0])) {
            const std::span<const uint32_t> chain = chains_[one.arguments[0]];
            if (chain[0] == push_constants_) {
                load({variable(Slot::DrawConstants), chain[1]}, one.result);
            } else {
                load_word(buffers_[chain[0]], chain[2], one.result);
            }
        } else {
            encode(code_, one.op, one.type, one.result, one.arguments);
        }
    }

    SpirvId add(Encoded& section, spv::Op op, SpirvId type, const Encoded& arguments, SpirvId result = 0) {
        if (result == 0) result = declarations_.new_id();
        encode(section, op, type, result, arguments);
        return result;
    }

    SpirvId constant(uint32_t value) { return declarations_.declare(spv::OpConstant, uint_, {value}); }

    SpirvId load(const Encoded& chain, SpirvId result = 0) {
        const SpirvId pointer = declarations_.declare(spv::OpTypePointer, 0, {spv::StorageClassUniform, uint_});
        return add(code_, spv::OpLoad, uint_, {add(code_, spv::OpAccessChain, pointer, chain)}, result);
    }

    void load_word(const Run& run, SpirvId index, SpirvId result) {
        const SpirvId start = run.start ? load({variable(Slot::DrawConstants), constant(*run.start / 4)}) : 0;
        if (run.start) index = add(code_, spv::OpIAdd, uint_, {start, index});
        if (storage_ == StreamStorage::Buffers) {
            load({variable(run.stream), constant(0), index}, result);
            return;
        }
        const SpirvId integer = declarations_.declare(spv::OpTypeInt, 0, {32, 1});
        const SpirvId column = add(code_, spv::OpBitwiseAnd, integer, {index, constant(rpfx::words_per_row - 1)});
        const SpirvId row =
            add(code_, spv::OpShiftRightLogical, integer, {index, constant(std::countr_zero(rpfx::words_per_row))});
        const SpirvId place = add(code_, spv::OpCompositeConstruct,
                                  declarations_.declare(spv::OpTypeVector, 0, {integer, 2}), {column, row});
        const SpirvId sampler = add(code_, spv::OpLoad, sampler_type(), {variable(run.stream)});
        const SpirvId texel = add(code_, spv::OpImageFetch, declarations_.declare(spv::OpTypeVector, 0, {uint_, 4}),
                                  {add(code_, spv::OpImage, image_type(), {sampler}), place, spv::ImageOperandsLodMask,
                                   declarations_.declare(spv::OpConstant, integer, {0})});
        add(code_, spv::OpCompositeExtract, uint_, {texel, 0}, result);
    }

    SpirvId image_type() {
        return declarations_.declare(spv::OpTypeImage, 0, {uint_, spv::Dim2D, 0, 0, 0, 1, spv::ImageFormatUnknown});
    }
    SpirvId sampler_type() { return declarations_.declare(spv::OpTypeSampledImage, 0, {image_type()}); }

    void decorate(spv::Op op, const Encoded& arguments) { encode(decorations_, op, 0, 0, arguments); }

    SpirvId constants_type() {
        const SpirvId block = add(globals_, spv::OpTypeStruct, 0, Encoded(rpfx::words_of<StreamConstants>, uint_));
        decorate(spv::OpDecorate, {block, spv::DecorationBlock});
        for (uint32_t i = 0; i < rpfx::words_of<StreamConstants>; ++i)
            decorate(spv::OpMemberDecorate, {block, i, spv::DecorationOffset, 4 * i});
        return block;
    }

    SpirvId buffer_type() {
        const SpirvId words = add(globals_, spv::OpTypeRuntimeArray, 0, {uint_});
        const SpirvId block = add(globals_, spv::OpTypeStruct, 0, {words});
        decorate(spv::OpDecorate, {words, spv::DecorationArrayStride, 4});
        decorate(spv::OpDecorate, {block, spv::DecorationBufferBlock});
        decorate(spv::OpMemberDecorate, {block, 0, spv::DecorationOffset, 0});
        decorate(spv::OpMemberDecorate, {block, 0, spv::DecorationNonWritable});
        return block;
    }

    /// Each is declared when it is first read.
    SpirvId variable(Slot slot) {
        SpirvId& id = variables_[slot];
        if (id != 0) return id;
        const bool is_texture = slot != Slot::DrawConstants && storage_ == StreamStorage::Textures;
        const SpirvId type = is_texture                    ? sampler_type()
                             : slot == Slot::DrawConstants ? constants_type()
                                                           : buffer_type();
        const uint32_t kind = is_texture ? spv::StorageClassUniformConstant : spv::StorageClassUniform;
        id = add(globals_, spv::OpVariable, add(globals_, spv::OpTypePointer, 0, {kind, type}), {kind});
        decorate(spv::OpDecorate, {id, spv::DecorationDescriptorSet, stream_set});
        decorate(spv::OpDecorate, {id, spv::DecorationBinding, static_cast<uint32_t>(slot)});
        return id;
    }

    std::span<const uint32_t> spirv_;
    std::vector<SpirvInstruction> all_;
    StreamStorage storage_;
    Declarations declarations_;
    SpirvId uint_ = 0;
    std::optional<SpirvId> push_constants_;
    std::map<SpirvId, Run> buffers_;
    /// The arguments of the access chains into either.
    std::map<SpirvId, std::span<const uint32_t>> chains_;
    std::map<Slot, SpirvId> variables_;
    Encoded decorations_;
    Encoded globals_;
    Encoded code_;
};

}  // namespace

std::vector<uint32_t> read_from_streams(std::span<const uint32_t> spirv, StreamStorage storage) {
    return Rewriter(spirv, storage).rewrite();
}

}  // namespace rparticle
