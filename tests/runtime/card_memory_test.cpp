// Lavapipe has one type of memory, which is all things at once. Here it is dressed up as that of a graphics card.
#include <bit>
#include <cstring>

#include "hosting.h"

namespace rparticle::test {
namespace {

using testing::ElementsAre;

constexpr VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
constexpr VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
constexpr VkMemoryPropertyFlags coherent = visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
constexpr VkMemoryPropertyFlags cached = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

enum Heap : uint8_t { CardHeap, HostHeap, WindowHeap };
enum Type : uint8_t { Protected, Hidden, OnCard, Incoherent, Uncached, Cached, Window, TypeCount };

struct Card {
    VkPhysicalDeviceMemoryProperties memory{TypeCount,
                                            {{local | VK_MEMORY_PROPERTY_PROTECTED_BIT, CardHeap},
                                             {0, HostHeap},
                                             {local, CardHeap},
                                             {visible | cached, HostHeap},
                                             {coherent, HostHeap},
                                             {coherent | cached, HostHeap},
                                             {coherent | local, WindowHeap}},
                                            3,
                                            {{VkDeviceSize{8} << 30}, {VkDeviceSize{16} << 30}, {256 << 20}}};
    bool is_full = false;
    /// The device's own types that the last object can have.
    uint32_t real_types = 0;
    std::map<VkDeviceMemory, uint32_t> types;
    std::set<uint32_t> used;
} card;

void describe(VkPhysicalDevice /*device*/, VkPhysicalDeviceMemoryProperties* memory) {
    *memory = card.memory;
}

template <class Object, auto Real>
void needs_of(VkDevice device, Object object, VkMemoryRequirements* needs) {
    Real(device, object, needs);
    card.real_types = std::exchange(needs->memoryTypeBits, (1U << TypeCount) - 1);
}

/// One that the host can see, if there is one.
std::pair<uint32_t, bool> real_type() {
    VkPhysicalDeviceMemoryProperties real{};
    vkGetPhysicalDeviceMemoryProperties(gpu().physical_device, &real);
    for (uint32_t type = 0; type < real.memoryTypeCount; ++type) {
        if ((card.real_types >> type & 1) != 0 && (real.memoryTypes[type].propertyFlags & coherent) == coherent)
            return {type, true};
    }
    return {std::countr_zero(card.real_types), false};
}

/// What is fresh holds rubbish.
VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* callbacks,
                  VkDeviceMemory* memory) {
    if (card.is_full && card.memory.memoryTypes[info->memoryTypeIndex].heapIndex != HostHeap)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const auto [type, is_visible] = real_type();
    const VkMemoryAllocateInfo real{info->sType, nullptr, info->allocationSize, type};
    check_vulkan(vkAllocateMemory(device, &real, callbacks, memory), "allocate");
    if (void* bytes = nullptr; is_visible) {
        check_vulkan(vkMapMemory(device, *memory, 0, VK_WHOLE_SIZE, 0, &bytes), "map");
        std::memset(bytes, 0xFE, real.allocationSize);
        vkUnmapMemory(device, *memory);
    }
    card.used.insert(card.types[*memory] = info->memoryTypeIndex);
    return VK_SUCCESS;
}

/// The runtime never flushes.
VkResult map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size, VkMemoryMapFlags flags,
             void** bytes) {
    EXPECT_EQ(card.memory.memoryTypes[card.types.at(memory)].propertyFlags & coherent, coherent);
    return vkMapMemory(device, memory, offset, size, flags, bytes);
}

class CardMemory : public Hosting {
protected:
    CardMemory() {
        card = {};
        const auto any = [](auto* function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
        faults.stand_ins = {{"vkGetPhysicalDeviceMemoryProperties", any(describe)},
                            {"vkGetBufferMemoryRequirements", any(needs_of<VkBuffer, vkGetBufferMemoryRequirements>)},
                            {"vkGetImageMemoryRequirements", any(needs_of<VkImage, vkGetImageMemoryRequirements>)},
                            {"vkAllocateMemory", any(allocate)},
                            {"vkMapMemory", any(map)}};
    }

    /// Plays a textured effect on both back ends, and returns the types that this took.
    std::set<uint32_t> play() {
        check(rp_vk_attach(context, &desc));
        save("white.tga", image_file(1, 1, {255, 255, 255, 255}));
        const std::string textured = replaced(square, json("'pattern'"), json("'texture': 'white.tga', 'pattern'"));
        fire(make_pool(textured, RP_BACKEND_CPU), -5);
        fire(make_pool(textured, RP_BACKEND_VULKAN), 5);
        EXPECT_EQ(frame(2 * step), "##....##");
        frame();
        EXPECT_EQ(frame(), "##....##");
        EXPECT_EQ(take_events(), 2U);
        return card.used;
    }
};

TEST_F(CardMemory, particles_are_on_the_card_and_reports_in_the_hosts_cache_and_a_small_window_is_left_alone) {
    EXPECT_THAT(play(), ElementsAre(OnCard, Uncached, Cached));
}

TEST_F(CardMemory, what_changes_in_each_frame_goes_to_the_card_if_the_host_sees_all_of_it) {
    card.memory.memoryTypes[Window].heapIndex = CardHeap;
    EXPECT_THAT(play(), ElementsAre(OnCard, Uncached, Cached, Window));
}

TEST_F(CardMemory, a_full_card_overflows_into_the_hosts_memory) {
    card.memory.memoryTypes[Window].heapIndex = CardHeap;
    card.is_full = true;
    EXPECT_THAT(play(), ElementsAre(Hidden, Uncached, Cached));
}

}  // namespace
}  // namespace rparticle::test
