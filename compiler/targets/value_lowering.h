#pragma once

#include "targets/scalar_maths.h"
#include "targets/spirv_module.h"

namespace rparticle {

/// Lowers the instructions inside blocks. Every SPIR-V value becomes a list of words; a pointer is one, its offset.
class ValueLowering {
public:
    ValueLowering(const SpirvModule& module, ProgramBuilder& builder);

    /// The bindings that the module stores to, one bit each.
    static uint32_t written_buffers(const SpirvModule& module);

    /// `mask` is the lanes that run it.
    void lower(const SpirvInstruction& instruction, Word mask);

    Words& words(SpirvId id) { return values_[id]; }
    [[nodiscard]] uint32_t size_of(SpirvId value) const { return module_.types[module_.type_of[value]].words; }

private:
    /// What a pointer points into.
    struct Place {
        enum class Kind : uint8_t { Unknown, Buffer, Local, BuiltIn, DepthImage } kind = Kind::Unknown;
        rpfx::Binding buffer{};
        Words built_in;
    };

    struct Part {
        SpirvId type;
        uint32_t offset;
    };

    Words evaluate(const SpirvInstruction& instruction, Word mask);
    void check_operands(const SpirvInstruction& instruction) const;
    Words compose(const SpirvInstruction& instruction);
    Words multiply_matrices(const SpirvInstruction& instruction);
    Words componentwise(const SpirvInstruction& instruction);
    Words use_image(const SpirvInstruction& instruction);
    Words declare_variable(const SpirvInstruction& instruction);
    Words access_chain(const SpirvInstruction& instruction);
    Words load(SpirvId pointer, uint32_t count);
    Words store(rpfx::Op op, SpirvId pointer, const Words& value, Word mask);
    [[nodiscard]] Part part_of(SpirvId composite_type, std::span<const uint32_t> indices) const;

    const SpirvModule& module_;
    ProgramBuilder& builder_;
    ScalarMaths maths_;
    std::vector<Words> values_;
    std::vector<Place> places_;
};

}  // namespace rparticle
