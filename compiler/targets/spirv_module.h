// A valid SPIR-V module with one function, indexed for lowering.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <glslang/SPIRV/spirv.hpp>

namespace rparticle {

using SpirvId = uint32_t;

struct SpirvInstruction {
    spv::Op op = spv::OpNop;
    SpirvId type = 0;
    SpirvId result = 0;
    /// The words after those two.
    std::span<const uint32_t> arguments;
    /// The arguments that name values or types, apart from those after an image's operand mask. For a switch, only
    /// its selector and its default.
    std::span<const SpirvId> used_ids;
    /// The last line of the source that the module has named; 0 if it names none.
    uint32_t line = 0;

    [[nodiscard]] bool names_value(size_t argument) const;
};

inline constexpr size_t spirv_header_words = 5;
inline constexpr size_t spirv_id_bound_word = 3;

/// Of SPIR-V 1.0 without extensions. The instructions refer to `words`.
std::vector<SpirvInstruction> parse_spirv(std::span<const uint32_t> words);

using Encoded = std::vector<uint32_t>;

/// Appends an instruction. A type or a result that is 0 is left out.
void encode(Encoded& out, spv::Op op, SpirvId type, SpirvId result, std::span<const uint32_t> arguments);

/// Every value is flattened to 32-bit words, with no padding.
struct SpirvType {
    spv::Op op = spv::OpNop;
    uint32_t words = 0;
    /// A struct's members, or the one type of an array's, vector's or matrix's elements, or what a pointer points at.
    std::vector<SpirvId> parts;
    /// Why a value of this type cannot be lowered, or null.
    const char* fault = nullptr;
};

struct SpirvBlock {
    SpirvId label = 0;
    std::vector<SpirvInstruction> phis;
    /// Without the phis, the merge instruction and the terminator.
    std::vector<SpirvInstruction> body;
    SpirvInstruction terminator;
    /// The merge block's label, if this block heads a loop.
    SpirvId loop_merge = 0;

    [[nodiscard]] std::vector<SpirvId> successors() const;
};

struct SpirvModule {
    explicit SpirvModule(std::span<const uint32_t> words);

    /// Constants and variables.
    std::vector<SpirvInstruction> globals;
    std::vector<SpirvBlock> blocks;

    /// All by id.
    std::vector<SpirvType> types;
    std::vector<SpirvId> type_of;
    std::vector<std::optional<uint32_t>> bindings;
    std::vector<std::optional<spv::BuiltIn>> built_ins;
    std::vector<uint32_t> block_index;

private:
    void add(const SpirvInstruction& instruction, std::vector<uint32_t>& scalars);
    void add_type(const SpirvInstruction& instruction, const std::vector<uint32_t>& scalars);
    void add_to_block(const SpirvInstruction& instruction);
};

/// The dominator tree, in which a loop's merge block stands beside the loop instead of inside it.
struct BlockTree {
    explicit BlockTree(const SpirvModule& module);

    /// By block index. Children come in an order in which every forward edge goes forward.
    std::vector<std::vector<uint32_t>> children;
};

}  // namespace rparticle
