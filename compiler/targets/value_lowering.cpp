#include "targets/value_lowering.h"

#include <fmt/core.h>
#include <glslang/SPIRV/GLSL.std.450.h>
#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <map>

#include "rpfx/game_inputs.h"
#include "targets/lowering.h"

namespace rparticle {

using rpfx::Op;

namespace {

bool is_access_chain(spv::Op op) {
    return op == spv::OpAccessChain || op == spv::OpInBoundsAccessChain;
}

const std::map<spv::Op, Op> atomics = {{spv::OpAtomicOr, Op::AtomicOr},
                                       {spv::OpAtomicIAdd, Op::AtomicAdd},
                                       {spv::OpAtomicUMax, Op::AtomicMax},
                                       {spv::OpAtomicExchange, Op::AtomicSwap}};

std::string name_of_function(uint32_t function) {
    static const std::map<uint32_t, std::string> names = {{GLSLstd450Asinh, "asinh"},
                                                          {GLSLstd450Acosh, "acosh"},
                                                          {GLSLstd450Atanh, "atanh"},
                                                          {GLSLstd450Determinant, "determinant"},
                                                          {GLSLstd450MatrixInverse, "inverse"},
                                                          {GLSLstd450Modf, "modf"},
                                                          {GLSLstd450FrexpStruct, "frexp"},
                                                          {GLSLstd450Ldexp, "ldexp"},
                                                          {GLSLstd450FaceForward, "faceforward"},
                                                          {GLSLstd450Refract, "refract"},
                                                          {GLSLstd450FindILsb, "findLSB"},
                                                          {GLSLstd450FindSMsb, "findMSB"},
                                                          {GLSLstd450FindUMsb, "findMSB"}};
    const auto found = names.find(function);
    return found != names.end() ? found->second + "()" : fmt::format("function {} of GLSL.std.450", function);
}

std::string name_of_instruction(spv::Op op) {
    if (op >= spv::OpSampledImage && op <= spv::OpImageQuerySamples)
        return "texture lookups, which are for shade() alone";
    return fmt::format("the instruction Op{}", spvOpcodeString(op));
}

}  // namespace

ValueLowering::ValueLowering(const SpirvModule& module, ProgramBuilder& builder)
    : module_(module), builder_(builder), maths_(builder), values_(module.types.size()), places_(module.types.size()) {}

uint32_t ValueLowering::written_buffers(const SpirvModule& module) {
    std::vector<std::optional<uint32_t>> bindings = module.bindings;
    uint32_t written = 0;
    for (const SpirvBlock& block : module.blocks) {
        for (const SpirvInstruction& instruction : block.body) {
            if (is_access_chain(instruction.op)) bindings[instruction.result] = bindings[instruction.arguments[0]];
            if (instruction.op != spv::OpStore && !atomics.contains(instruction.op)) continue;
            if (const std::optional<uint32_t> binding = bindings[instruction.arguments[0]])
                written |= 1U << (*binding % 32);
        }
    }
    return written;
}

void ValueLowering::lower(const SpirvInstruction& instruction, Word mask) {
    try {
        values_[instruction.result] = evaluate(instruction, mask);
    } catch (LoweringError& error) {
        error.line = instruction.line;
        throw;
    }
}

void ValueLowering::check_operands(const SpirvInstruction& instruction) const {
    for (const SpirvId used : instruction.used_ids) {
        if (const char* fault = module_.types[module_.type_of[used]].fault) throw LoweringError(fault);
        if (values_[used].empty() && module_.type_of[used] != 0)
            throw LoweringError("the result of an atomic operation");
    }
}

Words ValueLowering::evaluate(const SpirvInstruction& instruction, Word mask) {
    const std::span<const uint32_t> arguments = instruction.arguments;
    // What has no line is declared now, and refused where it is used.
    const bool declares = instruction.op == spv::OpVariable || instruction.op == spv::OpUndef ||
                          (instruction.op >= spv::OpConstantTrue && instruction.op <= spv::OpConstantNull);
    if (const char* fault = module_.types[instruction.type].fault)
        return declares ? Words{builder_.constant(0)} : throw LoweringError(fault);
    check_operands(instruction);
    if (const auto atomic = atomics.find(instruction.op); atomic != atomics.end()) {
        const Words held = store(atomic->second, arguments[0], values_[arguments[3]], mask);
        return info(atomic->second).answers ? held : Words();
    }
    switch (instruction.op) {
        case spv::OpConstant: return {builder_.constant(arguments[0])};
        case spv::OpConstantTrue: return {builder_.all_lanes()};
        case spv::OpConstantFalse:
        case spv::OpConstantNull:
        case spv::OpUndef: return Words(size_of(instruction.result), builder_.constant(0));
        case spv::OpVariable: return declare_variable(instruction);
        case spv::OpAccessChain:
        case spv::OpInBoundsAccessChain: return access_chain(instruction);
        case spv::OpLoad:
            if (module_.types[instruction.type].op == spv::OpTypeSampledImage) return use_image(instruction);
            return load(arguments[0], size_of(instruction.result));
        case spv::OpImage:
        case spv::OpImageFetch:
        case spv::OpImageQuerySizeLod: return use_image(instruction);
        case spv::OpStore: store(Op::Store, arguments[0], values_[arguments[1]], mask); return {};
        case spv::OpDot: return {maths_.dot(values_[arguments[0]], values_[arguments[1]])};
        case spv::OpAny:
        case spv::OpAll: {
            Word joined = values_[arguments[0]][0];
            for (const Word word : values_[arguments[0]])
                joined = builder_.compute(instruction.op == spv::OpAny ? Op::Or : Op::And, joined, word);
            return {joined};
        }
        case spv::OpMatrixTimesVector:
        case spv::OpVectorTimesMatrix:
        case spv::OpMatrixTimesMatrix: return multiply_matrices(instruction);
        case spv::OpExtInst: {
            std::vector<Words> given;
            for (const SpirvId id : arguments.subspan(2)) given.push_back(values_[id]);
            if (std::optional<Words> result = maths_.function(arguments[1], given)) return std::move(*result);
            throw LoweringError(name_of_function(arguments[1]));
        }
        default: return compose(instruction);
    }
}

Words ValueLowering::compose(const SpirvInstruction& instruction) {
    const std::span<const uint32_t> arguments = instruction.arguments;
    Words result;
    switch (instruction.op) {
        case spv::OpConstantComposite:
        case spv::OpCompositeConstruct:
            for (const SpirvId part : arguments) std::ranges::copy(values_[part], std::back_inserter(result));
            return result;
        case spv::OpCompositeExtract: {
            const auto first =
                values_[arguments[0]].begin() + part_of(module_.type_of[arguments[0]], arguments.subspan(1)).offset;
            return {first, first + size_of(instruction.result)};
        }
        case spv::OpCompositeInsert:
            result = values_[arguments[1]];
            std::ranges::copy(values_[arguments[0]],
                              result.begin() + part_of(instruction.type, arguments.subspan(2)).offset);
            return result;
        case spv::OpVectorShuffle: {
            Words both = values_[arguments[0]];
            std::ranges::copy(values_[arguments[1]], std::back_inserter(both));
            for (const uint32_t index : arguments.subspan(2))
                result.push_back(index < both.size() ? both[index] : builder_.constant(0));
            return result;
        }
        case spv::OpVectorExtractDynamic: {
            const Words& vector = values_[arguments[0]];
            Word chosen = vector[0];
            for (uint32_t i = 1; i < vector.size(); ++i) {
                const Word wanted = builder_.compute(Op::IEqual, values_[arguments[1]][0], builder_.constant(i));
                chosen = builder_.compute(Op::Select, wanted, vector[i], chosen);
            }
            return {chosen};
        }
        case spv::OpTranspose: {
            const Words& matrix = values_[arguments[0]];
            const size_t columns = module_.types[module_.types[instruction.type].parts[0]].words;
            for (size_t i = 0; i < matrix.size(); ++i)
                result.push_back(matrix[i % columns * (matrix.size() / columns) + i / columns]);
            return result;
        }
        default: return componentwise(instruction);
    }
}

/// A vector counts as one row on the left, and as one column on the right.
Words ValueLowering::multiply_matrices(const SpirvInstruction& instruction) {
    const Words& left = values_[instruction.arguments[0]];
    const Words& right = values_[instruction.arguments[1]];
    const SpirvType& left_type = module_.types[module_.type_of[instruction.arguments[0]]];
    const size_t rows = module_.types[left_type.parts[0]].words;
    const size_t inner = left.size() / rows;
    Words result;
    for (size_t column = 0; column < right.size() / inner; ++column) {
        for (size_t row = 0; row < rows; ++row) {
            Words along;
            for (size_t k = 0; k < inner; ++k) along.push_back(left[k * rows + row]);
            result.push_back(maths_.dot(along, std::span(right).subspan(column * inner, inner)));
        }
    }
    return result;
}

Words ValueLowering::componentwise(const SpirvInstruction& instruction) {
    Words result;
    for (size_t i = 0; i == 0 || i < size_of(instruction.result); ++i) {
        std::array<Word, 3> operands{};
        for (size_t k = 0; k < std::min(instruction.used_ids.size(), operands.size()); ++k) {
            const Words& operand = values_[instruction.used_ids[k]];
            if (!operand.empty()) operands[k] = operand[i % operand.size()];
        }
        const std::optional<Word> component = maths_.core(instruction.op, operands[0], operands[1], operands[2]);
        if (!component) throw LoweringError(name_of_instruction(instruction.op));
        result.push_back(*component);
    }
    return result;
}

/// Only the game's depth buffer can be read, and the CPU is never given one.
Words ValueLowering::use_image(const SpirvInstruction& instruction) {
    const SpirvId source = instruction.arguments[0];
    if (module_.bindings[source] == rpfx::depth_image_binding || places_[source].kind == Place::Kind::DepthImage) {
        places_[instruction.result].kind = Place::Kind::DepthImage;
    } else if (instruction.op != spv::OpLoad) {
        throw LoweringError(name_of_instruction(instruction.op));
    }
    return Words(std::max(size_of(instruction.result), 1U), builder_.constant(0));
}

Words ValueLowering::declare_variable(const SpirvInstruction& instruction) {
    Place& place = places_[instruction.result];
    const uint32_t storage = instruction.arguments[0];
    const std::optional<uint32_t> binding = module_.bindings[instruction.result];
    const std::optional<spv::BuiltIn> built_in = module_.built_ins[instruction.result];
    const SpirvType& pointee = module_.types[module_.types[instruction.type].parts[0]];
    const Word zero = builder_.constant(0);
    if (storage == spv::StorageClassFunction || storage == spv::StorageClassPrivate) {
        place.kind = Place::Kind::Local;
        values_[instruction.result] = {builder_.constant(builder_.reserve_locals(pointee.words))};
        if (instruction.arguments.size() > 1)
            store(Op::Store, instruction.result, values_[instruction.arguments[1]], builder_.all_lanes());
        return values_[instruction.result];
    }
    if (built_in == spv::BuiltInLocalInvocationId)
        place = {Place::Kind::BuiltIn, {}, {builder_.compute(Op::Lane), zero, zero}};
    // The CPU has one row of groups, so the row's length never counts.
    if (built_in == spv::BuiltInWorkgroupId)
        place = {Place::Kind::BuiltIn, {}, {builder_.compute(Op::Group), zero, zero}};
    if (built_in == spv::BuiltInNumWorkgroups) place = {Place::Kind::BuiltIn, {}, {zero, zero, zero}};

    const bool is_word_array = pointee.op == spv::OpTypeStruct && pointee.parts.size() == 1 &&
                               module_.types[pointee.parts[0]].op == spv::OpTypeRuntimeArray &&
                               module_.types[module_.types[pointee.parts[0]].parts[0]].op == spv::OpTypeInt;
    if (binding && *binding < rpfx::binding_count && is_word_array)
        place = {Place::Kind::Buffer, static_cast<rpfx::Binding>(*binding)};
    return {zero};
}

Words ValueLowering::access_chain(const SpirvInstruction& instruction) {
    const SpirvId base = instruction.arguments[0];
    places_[instruction.result] = places_[base];
    Word offset = values_[base][0];
    SpirvId type = module_.types[module_.type_of[base]].parts[0];
    for (const SpirvId index : instruction.arguments.subspan(1)) {
        Word step = values_[index][0];
        if (module_.types[type].op == spv::OpTypeStruct) {
            const Part member = part_of(type, std::array{builder_.constant_bits(step).value_or(0)});
            type = member.type;
            step = builder_.constant(member.offset);
        } else {
            type = module_.types[type].parts[0];
            step = builder_.compute(Op::IMul, step, builder_.constant(module_.types[type].words));
        }
        offset = builder_.compute(Op::IAdd, offset, step);
    }
    return {offset};
}

Words ValueLowering::load(SpirvId pointer, uint32_t count) {
    const Place& place = places_[pointer];
    Words result;
    for (uint32_t i = 0; i < count; ++i) {
        const Word index = builder_.compute(Op::IAdd, values_[pointer][0], builder_.constant(i));
        if (place.kind == Place::Kind::Buffer) {
            result.push_back(builder_.load(place.buffer, index));
        } else if (place.kind == Place::Kind::Local) {
            result.push_back(builder_.append(Op::LoadLocal, index));
        } else if (const uint32_t at = builder_.constant_bits(index).value_or(~0U); at < place.built_in.size()) {
            result.push_back(place.built_in[at]);
        } else {
            throw LoweringError("a variable outside the binding convention");
        }
    }
    return result;
}

Words ValueLowering::store(Op op, SpirvId pointer, const Words& value, Word mask) {
    const Place& place = places_[pointer];
    if (place.kind != Place::Kind::Buffer && place.kind != Place::Kind::Local)
        throw LoweringError("a variable outside the binding convention");
    if (place.kind == Place::Kind::Local) op = Op::StoreLocal;
    Words results;
    for (uint32_t i = 0; i < value.size(); ++i) {
        const Word index = builder_.compute(Op::IAdd, values_[pointer][0], builder_.constant(i));
        results.push_back(builder_.store(op, place.buffer, index, value[i], mask));
    }
    return results;
}

ValueLowering::Part ValueLowering::part_of(SpirvId composite_type, std::span<const uint32_t> indices) const {
    Part part{composite_type, 0};
    for (const uint32_t index : indices) {
        const SpirvType& outer = module_.types[part.type];
        if (outer.op == spv::OpTypeStruct) {
            for (uint32_t member = 0; member < index; ++member) part.offset += module_.types[outer.parts[member]].words;
            part.type = outer.parts[index];
        } else {
            part.type = outer.parts[0];
            part.offset += index * module_.types[part.type].words;
        }
    }
    return part;
}

}  // namespace rparticle
